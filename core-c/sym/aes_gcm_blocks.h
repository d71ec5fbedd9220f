/* The blocks that GCM makes from a message's nonce and lengths, for each form of AES. */
#ifndef RK_SYM_AES_GCM_BLOCKS_H
#define RK_SYM_AES_GCM_BLOCKS_H

#include "aead_stream.h"
#include "aes_sizes.h"

/* J0, the nonce with a counter of 1. Encrypted, it masks the tag. */
RK_INLINE void gcm_tag_counter_block(uint8_t block[AES_BLOCK_BYTES], const aead_state *state) {
    rk_copy(block, state->nonce, AES_NONCE_BYTES);
    store_u32(block + AES_NONCE_BYTES, __builtin_bswap32(1));
}

/* Adds a piece to the message's lengths, and returns the counter of its first block. The first
 * block of text has the counter 2. */
RK_INLINE uint32_t gcm_count(aead_state *state, const aead_piece *piece) {
    return (uint32_t)(aead_count(state, piece) / AES_BLOCK_BYTES) + 2;
}

/* The last block hashed: both lengths in bits, big-endian. */
RK_INLINE void gcm_lengths_block(uint8_t block[AES_BLOCK_BYTES], const aead_state *state) {
    store_u64(block, __builtin_bswap64(8 * load_u64(state->associated_bytes)));
    store_u64(block + 8, __builtin_bswap64(8 * load_u64(state->text_bytes)));
}

#endif
