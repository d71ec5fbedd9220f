/* Several Keccak sponges side by side, one in each 64-bit lane of a vector. */
#ifndef RK_SYM_KECCAK_LANES_H
#define RK_SYM_KECCAK_LANES_H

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

#endif
