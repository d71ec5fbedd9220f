#include "../cpu.h"

#include <cpuid.h>
#include <immintrin.h>

__attribute__((target("xsave"))) static bool is_supported(void) {
    const unsigned basic = bit_OSXSAVE | bit_AVX | bit_FMA | bit_POPCNT;
    const unsigned extended = bit_AVX2 | bit_BMI | bit_BMI2;
    const unsigned xmm_and_ymm_state = 6;
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic) return false;
    if ((_xgetbv(0) & xmm_and_ymm_state) != xmm_and_ymm_state) return false;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & extended) == extended;
}

const char *cpu_refusal(void) { return is_supported() ? NULL : "this CPU lacks AVX2, BMI2 or FMA"; }

rk_cpu cpu_detect(void) {
    const unsigned on_vectors = bit_VAES | bit_VPCLMULQDQ;
    unsigned a, b, c, d;
    rk_cpu cpu = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d)) return cpu;
    if (c & bit_AES) cpu |= CPU_AES;
    if (c & bit_PCLMUL) cpu |= CPU_CLMUL;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return cpu;
    if ((c & on_vectors) == on_vectors) cpu |= CPU_VAES;
    if (b & bit_SHA) cpu |= CPU_SHA256;
    return cpu;
}

/* Clears every register that a function need not restore. The addon has no AVX-512 instruction, so
 * it never writes to vector registers 16 to 31.
 *
 * On Windows, rsi, rdi and the low halves of ymm6 to ymm15 are the caller's, and the compiler keeps
 * them. The operation has likewise restored them, so they hold none of its values. */
__attribute__((target("avx"))) void cpu_wipe_registers(void) {
    _mm256_zeroall();
    __asm__ volatile(".irp name, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d\n"
                     "xorl %%\\name, %%\\name\n"
                     ".endr"
                     :
                     :
                     : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "cc");
}
