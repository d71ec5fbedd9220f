/* AES-256 on the AES-NI instructions, for aes256.c. */
#include <immintrin.h>

typedef __m128i aes_round_key;

/* Each word of a round key is the xor of the words up to it in the key two before, and of the
 * substituted last word of the key before. With that word in every column ShiftRows does nothing,
 * so the last-round instruction is just SubWord and the round constant. */
RK_INLINE void aes_expand_key(aes_round_key keys[AES256_ROUNDS + 1], const uint8_t key[32]) {
    const __m128i last_word = _mm_set1_epi32(0x0f0e0d0c), rotated = _mm_set1_epi32(0x0c0f0e0d);
    rk_copy(keys, key, 32);
    RK_UNROLL
    for (int i = 2; i <= AES256_ROUNDS; i++) {
        __m128i word = _mm_shuffle_epi8(keys[i - 1], i % 2 ? last_word : rotated);
        __m128i sums = _mm_xor_si128(keys[i - 2], _mm_slli_si128(keys[i - 2], 4));
        sums = _mm_xor_si128(sums, _mm_slli_si128(sums, 8));
        word = _mm_aesenclast_si128(word, _mm_set1_epi32(i % 2 ? 0 : 1 << (i / 2 - 1)));
        keys[i] = _mm_xor_si128(sums, word);
    }
}

RK_INLINE void aes_encrypt_counters(uint8_t *out, const aes_round_key *keys, uint32_t first) {
    __m128i blocks[AES_BATCH_BLOCKS];
    RK_UNROLL
    for (uint32_t i = 0; i < AES_BATCH_BLOCKS; i++)
        blocks[i] = _mm_xor_si128(keys[0], _mm_setr_epi32(0, 0, 0, (int)((first + i) << 24)));
    RK_NO_UNROLL
    for (int round = 1; round < AES256_ROUNDS; round++) {
        RK_UNROLL
        for (int i = 0; i < AES_BATCH_BLOCKS; i++)
            blocks[i] = _mm_aesenc_si128(blocks[i], keys[round]);
    }
    RK_UNROLL
    for (int i = 0; i < AES_BATCH_BLOCKS; i++)
        _mm_storeu_si128((void *)(out + AES_BLOCK_BYTES * i),
                         _mm_aesenclast_si128(blocks[i], keys[AES256_ROUNDS]));
}
