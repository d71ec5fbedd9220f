#include "../cpu.h"

#include <cpuid.h>
#include <immintrin.h>

/* The bits of XCR0 for the registers of AVX, and for the masks and the further registers of
 * AVX-512.
 */
enum { AVX_STATE = 0x06, AVX512_STATE = 0xe0 };

/* Whether the system keeps these registers for each thread. The CPU must have reported OSXSAVE. */
__attribute__((target("xsave"))) static bool system_saves(unsigned state) {
    return (_xgetbv(0) & state) == state;
}

static bool is_supported(void) {
    const unsigned basic = bit_OSXSAVE | bit_AVX | bit_FMA | bit_POPCNT;
    const unsigned extended = bit_AVX2 | bit_BMI | bit_BMI2;
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic) return false;
    if (!system_saves(AVX_STATE)) return false;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & extended) == extended;
}

const char *cpu_refusal(void) { return is_supported() ? NULL : "this CPU lacks AVX2, BMI2 or FMA"; }

rk_cpu cpu_detect(void) {
    const unsigned on_vectors = bit_VAES | bit_VPCLMULQDQ;
    const unsigned avx512 =
        bit_AVX512F | bit_AVX512VL | bit_AVX512DQ | bit_AVX512BW | bit_AVX512IFMA;
    unsigned a, b, c, d;
    rk_cpu cpu = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d)) return cpu;
    if (c & bit_AES) cpu |= CPU_AES;
    if (c & bit_PCLMUL) cpu |= CPU_CLMUL;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return cpu;
    if ((c & on_vectors) == on_vectors) cpu |= CPU_VAES;
    if (b & bit_SHA) cpu |= CPU_SHA256;
    if ((b & avx512) == avx512 && system_saves(AVX512_STATE)) cpu |= CPU_AVX512;
    return cpu;
}

/* Vector registers 16 to 31, and the masks. No system has a function restore them. Writing the
 * lowest part of a register clears the rest. */
__attribute__((target("avx512f,avx512vl"))) RK_NOINLINE static void wipe_avx512_registers(void) {
    __asm__ volatile(".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
                     "vpxord %%xmm\\n, %%xmm\\n, %%xmm\\n\n"
                     ".endr\n"
                     ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
                     "kxorw %%k\\n, %%k\\n, %%k\\n\n"
                     ".endr"
                     :
                     :
                     : "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23",
                       "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0",
                       "k1", "k2", "k3", "k4", "k5", "k6", "k7");
}

/* Clears every register that a function need not restore. Only a function that was given CPU_AVX512
 * writes to the registers that came with it. vzeroall clears the first 16 at their full width.
 *
 * On Windows, rsi, rdi and the low halves of ymm6 to ymm15 are the caller's, and the compiler keeps
 * them. The operation has likewise restored them, so they hold none of its values. */
__attribute__((target("avx"))) void cpu_wipe_registers(rk_cpu used) {
    if (cpu_has(used, CPU_AVX512)) wipe_avx512_registers();
    _mm256_zeroall();
    __asm__ volatile(".irp name, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d\n"
                     "xorl %%\\name, %%\\name\n"
                     ".endr"
                     :
                     :
                     : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "cc");
}
