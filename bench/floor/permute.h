#ifndef RK_BENCH_PERMUTE_H
#define RK_BENCH_PERMUTE_H

#include <stdint.h>

/* Each runs `count` permutations, and returns a word that depends on them. */
uint32_t permute_singly(uint32_t count);
uint32_t permute_in_lanes(uint32_t count);

#endif
