/* The hardware form of aes.h, on the AES-NI instructions. */
#ifndef RK_SYM_AES_NI_H
#define RK_SYM_AES_NI_H

#include <immintrin.h>

#include "../cpu_features.h"
#include "aes_sizes.h"

/* Eight blocks in flight hide the latency of a round. */
enum { AES_HARDWARE_BLOCKS = 8, AES_HARDWARE_BYTES = AES_HARDWARE_BLOCKS * AES_BLOCK_BYTES };

typedef __m128i aes_hardware_key;

/* Each word of a round key is the xor of the words up to it one key's length before, and of the
 * substituted last word of the round key before. With that word in every column ShiftRows does
 * nothing, so the last-round instruction is just SubWord and the round constant. */
RK_USES_AES RK_INLINE void aes_hardware_expand(aes_hardware_key *keys, const uint8_t *key,
                                               aes_rounds rounds) {
    const __m128i last_word = _mm_set1_epi32(0x0f0e0d0c), rotated = _mm_set1_epi32(0x0c0f0e0d);
    const int given = aes_key_blocks(rounds);
    uint32_t constant = 1;
    for (int i = 0; i < given; i++)
        keys[i] = _mm_loadu_si128((const void *)(key + AES_BLOCK_BYTES * i));
    RK_UNROLL
    for (int i = 1; i <= AES256_ROUNDS; i++) {
        if (i < given || i > (int)rounds) continue;
        const bool starts_key = (i & (given - 1)) == 0;
        __m128i word = _mm_shuffle_epi8(keys[i - 1], starts_key ? rotated : last_word);
        __m128i sums = _mm_xor_si128(keys[i - given], _mm_slli_si128(keys[i - given], 4));
        sums = _mm_xor_si128(sums, _mm_slli_si128(sums, 8));
        word = _mm_aesenclast_si128(word, _mm_set1_epi32(starts_key ? (int)constant : 0));
        keys[i] = _mm_xor_si128(sums, word);
        if (starts_key) constant = aes_next_constant(constant);
    }
}

RK_USES_AES RK_INLINE void aes_hardware_counters(uint8_t out[AES_HARDWARE_BYTES],
                                                 const aes_hardware_key *keys, aes_rounds rounds,
                                                 const uint8_t nonce[AES_NONCE_BYTES],
                                                 uint32_t first) {
    const __m128i last_word_reversed = _mm_setr_epi32(-1, -1, -1, 0x0c0d0e0f);
    const __m128i fixed =
        _mm_xor_si128(keys[0], _mm_set_epi64x(load_u32(nonce + 8), (int64_t)load_u64(nonce)));
    __m128i blocks[AES_HARDWARE_BLOCKS], counter = _mm_set1_epi32((int)first);
    RK_UNROLL
    for (int i = 0; i < AES_HARDWARE_BLOCKS; i++) {
        blocks[i] = _mm_xor_si128(fixed, _mm_shuffle_epi8(counter, last_word_reversed));
        counter = _mm_add_epi32(counter, _mm_set1_epi32(1));
    }
    RK_NO_UNROLL
    for (int round = 1; round < (int)rounds; round++) {
        RK_UNROLL
        for (int i = 0; i < AES_HARDWARE_BLOCKS; i++)
            blocks[i] = _mm_aesenc_si128(blocks[i], keys[round]);
    }
    RK_UNROLL
    for (int i = 0; i < AES_HARDWARE_BLOCKS; i++)
        _mm_storeu_si128((void *)(out + AES_BLOCK_BYTES * i),
                         _mm_aesenclast_si128(blocks[i], keys[rounds]));
}

#endif
