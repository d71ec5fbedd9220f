/* ChaCha20 in its original layout (64-bit counter, 64-bit nonce), one block in each lane. */
#ifndef RK_NEWHOPE_CHACHA20_H
#define RK_NEWHOPE_CHACHA20_H

#include "../../sym/chacha20.h"

/* Lane l of words[i] becomes word i of the block whose counter is counters[l]. The blocks are not
 * transposed into bytes: a caller that chooses the counters can often use them in this layout. */
void chacha20_blocks(v32 words[CHACHA_WORDS], const uint8_t key[32], uint64_t nonce,
                     const int32_t counters[V32_LANES]);

/* The same, and meanwhile half of keccak_permute on an unrelated state, in less time than one after
 * the other. The state is not valid between the call with half = 0 and that with half = 1. */
void chacha20_blocks_and_keccak(v32 words[CHACHA_WORDS], const uint8_t key[32], uint64_t nonce,
                                const int32_t counters[V32_LANES], uint64_t state[25], int half);

#endif
