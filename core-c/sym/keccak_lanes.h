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

/* One sponge, over whole 8-byte words and a short tail. */
typedef struct {
    const uint8_t *in;
    uint8_t *out;
    uint16_t in_bytes, out_bytes; /* multiples of 8 */
    uint8_t rate;
    uint32_t tail;  /* up to three more bytes of input and then the suffix, lowest first */
    uint32_t after; /* bit i is set if this job reads what job i writes; i is an earlier job */
} keccak_job;

enum { KECCAK_MAX_JOBS = 31 };

/* Runs every job. A lane that falls free takes the first job that is ready, so a long chain of
 * jobs should come first, and the short ones fill the lanes beside it. */
void keccak_run(const keccak_job *jobs, size_t count);

#endif
