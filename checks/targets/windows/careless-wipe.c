/* A planted fault: it wipes every vector register, as on Linux, though Win64 must preserve some. */
void __wrap_cpu_wipe_registers(void) { __asm__ volatile("vzeroall"); }
