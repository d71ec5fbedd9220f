/* The hardware form of aes.h, on Arm's AES instructions. */
#ifndef RK_SYM_AES_ARM_H
#define RK_SYM_AES_ARM_H

#include "../cpu_features.h"
#include "../vec/neon_intrinsics.h"
#include "aes_sizes.h"

/* Eight blocks in flight hide the latency of a round. */
enum { AES_HARDWARE_BLOCKS = 8, AES_HARDWARE_BYTES = AES_HARDWARE_BLOCKS * AES_BLOCK_BYTES };

typedef uint8x16_t aes_block, aes_hardware_key;

/* Each word of a round key is the xor of the words up to it one key's length before, and of the
 * substituted last word of the round key before. With that word in every column ShiftRows does
 * nothing, so the instruction for a round is just SubWord. */
RK_USES_AES RK_INLINE void aes_hardware_expand(aes_hardware_key *keys, const uint8_t *key,
                                               aes_rounds rounds) {
    const aes_block zero = {0}, last_word = (aes_block)vdupq_n_u32(0x0f0e0d0c),
                    rotated = (aes_block)vdupq_n_u32(0x0c0f0e0d);
    const int given = aes_key_blocks(rounds);
    uint32_t constant = 1;
    for (int i = 0; i < given; i++) keys[i] = vld1q_u8(key + AES_BLOCK_BYTES * i);
    RK_UNROLL
    for (int i = 1; i <= AES256_ROUNDS; i++) {
        if (i < given || i > (int)rounds) continue;
        const bool starts_key = (i & (given - 1)) == 0;
        const aes_block word = vqtbl1q_u8(keys[i - 1], starts_key ? rotated : last_word);
        aes_block sums = keys[i - given] ^ vextq_u8(zero, keys[i - given], 12);
        sums ^= vextq_u8(zero, sums, 8) ^ (aes_block)vdupq_n_u32(starts_key ? constant : 0);
        keys[i] = sums ^ vaeseq_u8(word, zero);
        if (starts_key) constant = aes_next_constant(constant);
    }
}

/* Arm's round adds its key first, so the last key is left for a plain xor. */
RK_USES_AES RK_INLINE aes_block aes_round(aes_block block, aes_hardware_key key) {
    return vaesmcq_u8(vaeseq_u8(block, key));
}

RK_USES_AES RK_INLINE aes_block aes_last_round(aes_block block, const aes_hardware_key *keys,
                                               aes_rounds rounds) {
    return vaeseq_u8(block, keys[rounds - 1]) ^ keys[rounds];
}

/* `block`, with this counter as its last word. */
RK_INLINE aes_block aes_with_counter(aes_block block, uint32_t counter) {
    return (aes_block)vsetq_lane_u32(__builtin_bswap32(counter), (uint32x4_t)block, 3);
}

RK_USES_AES RK_INLINE void aes_encrypt_batch(aes_block x[AES_HARDWARE_BLOCKS],
                                             const aes_hardware_key *keys, aes_rounds rounds,
                                             aes_block nonce, uint32_t first) {
    RK_UNROLL
    for (int i = 0; i < AES_HARDWARE_BLOCKS; i++) x[i] = aes_with_counter(nonce, first + i);
    RK_NO_UNROLL
    for (int round = 0; round < (int)rounds - 1; round++) {
        RK_UNROLL
        for (int i = 0; i < AES_HARDWARE_BLOCKS; i++) x[i] = aes_round(x[i], keys[round]);
    }
    RK_UNROLL
    for (int i = 0; i < AES_HARDWARE_BLOCKS; i++) x[i] = aes_last_round(x[i], keys, rounds);
}

RK_USES_AES RK_INLINE void aes_hardware_counters(uint8_t out[AES_HARDWARE_BYTES],
                                                 const aes_hardware_key *keys, aes_rounds rounds,
                                                 const uint8_t nonce[AES_NONCE_BYTES],
                                                 uint32_t first) {
    aes_block x[AES_HARDWARE_BLOCKS];
    const uint64x2_t words = {load_u64(nonce), load_u32(nonce + 8)};
    aes_encrypt_batch(x, keys, rounds, (aes_block)words, first);
    RK_UNROLL
    for (int i = 0; i < AES_HARDWARE_BLOCKS; i++) vst1q_u8(out + AES_BLOCK_BYTES * i, x[i]);
}

#endif
