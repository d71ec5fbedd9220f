#include "../cpu.h"

/* From whichever libc the host process has. Only the kernel may ask an Arm CPU what it is. */
unsigned long getauxval(unsigned long type);

/* Linux's numbers for the auxiliary vector and its capabilities. */
enum { AT_HWCAP = 16 };
enum {
    HWCAP_ASIMD = 1 << 1,
    HWCAP_AES = 1 << 3,
    HWCAP_PMULL = 1 << 4,
    HWCAP_SHA2 = 1 << 6,
    HWCAP_SHA3 = 1 << 17,
};

const char *cpu_refusal(void) {
    return getauxval(AT_HWCAP) & HWCAP_ASIMD ? NULL : "this CPU lacks NEON";
}

rk_cpu cpu_detect(void) {
    const unsigned long reported = getauxval(AT_HWCAP);
    rk_cpu cpu = 0;
    if (reported & HWCAP_AES) cpu |= CPU_AES;
    if (reported & HWCAP_PMULL) cpu |= CPU_CLMUL;
    if (reported & HWCAP_SHA2) cpu |= CPU_SHA256;
    if (reported & HWCAP_SHA3) cpu |= CPU_SHA3;
    return cpu;
}

typedef uint64_t vector __attribute__((vector_size(16)));

/* No intrinsic names a register, but a variable can, and an empty asm makes it hold its value. */
#define ZERO(type, constraint, name)               \
    {                                              \
        register type zero __asm__(name) = {0};    \
        __asm__ volatile("" : : constraint(zero)); \
    }
#define ZERO_VECTOR(n) ZERO(vector, "w", "v" #n)
#define ZERO_WORD(n) ZERO(uint64_t, "r", "x" #n)
#define FOUR(each, a, b, c, d) each(a) each(b) each(c) each(d)

/* The lower halves of v8 to v15 are the caller's, and the compiler puts them back. Keccak's state
 * also passes through the integer registers, so those that a function need not restore are wiped.
 */
void cpu_wipe_registers(RK_UNUSED rk_cpu used) {
    /* clang-format off */
    FOUR(ZERO_VECTOR, 0, 1, 2, 3)     FOUR(ZERO_VECTOR, 4, 5, 6, 7)
    FOUR(ZERO_VECTOR, 8, 9, 10, 11)   FOUR(ZERO_VECTOR, 12, 13, 14, 15)
    FOUR(ZERO_VECTOR, 16, 17, 18, 19) FOUR(ZERO_VECTOR, 20, 21, 22, 23)
    FOUR(ZERO_VECTOR, 24, 25, 26, 27) FOUR(ZERO_VECTOR, 28, 29, 30, 31)
    FOUR(ZERO_WORD, 0, 1, 2, 3)       FOUR(ZERO_WORD, 4, 5, 6, 7)
    FOUR(ZERO_WORD, 8, 9, 10, 11)     FOUR(ZERO_WORD, 12, 13, 14, 15)
    ZERO_WORD(16) ZERO_WORD(17)
    /* clang-format on */
}
