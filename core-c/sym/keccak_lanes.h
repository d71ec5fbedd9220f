/* Several Keccak sponges side by side, one in each 64-bit lane of a vector. */
#ifndef RK_SYM_KECCAK_LANES_H
#define RK_SYM_KECCAK_LANES_H

#include "../cpu_features.h"
#include "../vec/vec.h"
#include "keccak.h"

#ifdef VEC_REGISTERS
#define KECCAK_LANES V64_LANES
#else
#define KECCAK_LANES 1
#endif

typedef struct {
    uint64_t words[25][KECCAK_LANES];
} RK_ALIGNED keccak_lanes;

void keccak_permute_lanes(keccak_lanes *state);
#ifdef RK_USES_SHA3
void keccak_permute_lanes_sha3(keccak_lanes *state);
#endif
#ifdef RK_USES_AVX512
void keccak_permute_lanes_avx512(keccak_lanes *state);
#endif

/* Whether permuting every lane takes no longer than permuting one state alone. */
RK_INLINE bool keccak_lanes_are_free(RK_UNUSED rk_cpu cpu) {
#ifdef RK_USES_AVX512
    if (cpu_has(cpu, CPU_AVX512)) return true;
#endif
    return KECCAK_LANES == 1;
}

/* The same, with the optional instructions of `cpu`. */
RK_INLINE void keccak_permute_lanes_on(keccak_lanes *state, rk_cpu cpu) {
#ifdef RK_USES_SHA3
    if (cpu_has(cpu, CPU_SHA3)) {
        keccak_permute_lanes_sha3(state);
        return;
    }
#endif
#ifdef RK_USES_AVX512
    if (cpu_has(cpu, CPU_AVX512)) {
        keccak_permute_lanes_avx512(state);
        return;
    }
#endif
    (void)cpu;
    keccak_permute_lanes(state);
}

#endif
