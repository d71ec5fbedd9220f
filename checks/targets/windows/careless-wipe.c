/* A planted fault: wipes the vector registers as on Linux, where none of them is the caller's. */
void __wrap_cpu_wipe_registers(void) { __asm__ volatile("vzeroall"); }
