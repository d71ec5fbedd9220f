/* AES-GCM on AES-NI and PCLMULQDQ, with its long loops on VAES and VPCLMULQDQ where those exist.
 *
 * GHASH is done as POLYVAL (RFC 8452, appendix A). With its bytes reversed, a block is a polynomial
 * modulo x^128 + x^127 + x^126 + x^121 + 1. Products are divided by x^128, and H is multiplied by
 * x.
 */
#ifndef RK_SYM_AES_GCM_NI_H
#define RK_SYM_AES_GCM_NI_H

#include "aes_gcm_blocks.h"
#include "aes_ni.h"

/* The terms x^127, x^126 and x^121, in the upper word. */
#define GCM_MODULUS_UPPER 0xc200000000000000

/* Eight registers in flight hide the latency of a round, and share one reduction. */
enum { GCM_REGISTERS = 8 };

typedef struct {
    aes_hardware_key keys[AES256_ROUNDS + 1];
    __m128i h, sum;
    __m128i counter; /* the next counter block, reversed, so that its first word counts */
    aes_rounds rounds;
} gcm_hardware;

RK_USES_AES_CLMUL RK_INLINE __m128i gcm_multiply(__m128i a, __m128i b);

/* For each width: a block in every place; a block in the first place and zeros after; the sum of
 * the blocks; and the index of each block, in its first word. */
RK_INLINE __m128i single_repeat(__m128i x) { return x; }
RK_INLINE __m128i single_first(__m128i x) { return x; }
RK_INLINE __m128i single_fold(__m128i x) { return x; }
RK_INLINE __m128i single_indices(void) { return _mm_setzero_si128(); }

#define WIDE __m128i
#define WIDE_(name) single_##name
#define WIDE_USES RK_USES_AES_CLMUL
#define WIDE_OP(name) _mm_##name
#define WIDE_AES _mm_aesenc_si128
#define WIDE_AES_LAST _mm_aesenclast_si128
#define WIDE_CLMUL _mm_clmulepi64_si128
#include "aes_gcm_batches.h"

RK_USES_AES_CLMUL RK_INLINE __m128i gcm_multiply(__m128i a, __m128i b) {
    __m128i parts[3] = {0};
    single_accumulate(parts, a, b);
    return single_reduce(parts);
}

RK_INLINE __m256i paired_repeat(__m128i x) { return _mm256_broadcastsi128_si256(x); }
RK_INLINE __m256i paired_first(__m128i x) { return _mm256_set_m128i(_mm_setzero_si128(), x); }
RK_INLINE __m128i paired_fold(__m256i x) {
    return _mm256_castsi256_si128(x) ^ _mm256_extracti128_si256(x, 1);
}
RK_INLINE __m256i paired_indices(void) { return _mm256_setr_epi64x(0, 0, 1, 0); }

#define WIDE __m256i
#define WIDE_(name) paired_##name
#define WIDE_USES RK_USES_AES_CLMUL_VAES
#define WIDE_OP(name) _mm256_##name
#define WIDE_AES _mm256_aesenc_epi128
#define WIDE_AES_LAST _mm256_aesenclast_epi128
#define WIDE_CLMUL _mm256_clmulepi64_epi128
#include "aes_gcm_batches.h"

RK_USES_AES_CLMUL RK_INLINE __m128i gcm_encrypt_block(const gcm_hardware *gcm, __m128i block) {
    block ^= gcm->keys[0];
    RK_NO_UNROLL
    for (int round = 1; round < (int)gcm->rounds; round++)
        block = _mm_aesenc_si128(block, gcm->keys[round]);
    return _mm_aesenclast_si128(block, gcm->keys[gcm->rounds]);
}

RK_INLINE __m128i gcm_times_x(__m128i a) {
    const __m128i top = _mm_srai_epi32(_mm_shuffle_epi32(a, 0xff), 31);
    const __m128i shifted = _mm_slli_epi64(a, 1) | _mm_slli_si128(_mm_srli_epi64(a, 63), 8);
    return shifted ^ (top & _mm_set_epi64x((int64_t)GCM_MODULUS_UPPER, 1));
}

/* Hashes bytes a block at a time, padding the last block with zeros. */
RK_USES_AES_CLMUL RK_INLINE void gcm_hash_blocks(gcm_hardware *gcm, const uint8_t *bytes, size_t at,
                                                 size_t length) {
    for (; at < length; at += AES_BLOCK_BYTES) {
        uint8_t spare[AES_BLOCK_BYTES];
        const __m128i block = single_load(aead_block(spare, bytes + at, length - at));
        gcm->sum = gcm_multiply(gcm->sum ^ single_reverse(block), gcm->h);
    }
}

/* The text from `at` on, which is less than a batch and so needs no powers of H. */
RK_USES_AES_CLMUL RK_INLINE void gcm_mix_rest(gcm_hardware *gcm, const aead_piece *piece,
                                              size_t at) {
    const size_t length = piece->length - at;
    if (!length) return;
    RK_ALIGNED uint8_t stream[GCM_REGISTERS * sizeof(__m256i)];
    for (size_t made = 0; made < length; made += AES_BLOCK_BYTES) {
        *(single_bytes *)(stream + made) = gcm_encrypt_block(gcm, single_reverse(gcm->counter));
        gcm->counter = _mm_add_epi32(gcm->counter, _mm_cvtsi32_si128(1));
    }
    aead_mix(piece->out + at, piece->in + at, stream, length, piece->decrypt);
    gcm_hash_blocks(gcm, stream, 0, length);
}

RK_USES_AES_CLMUL RK_NOINLINE static void
gcm_on_hardware(aead_state *state, const aead_piece *piece, aes_rounds rounds, bool paired) {
    gcm_hardware gcm;
    uint8_t block[AES_BLOCK_BYTES];
    gcm.rounds = rounds;
    aes_hardware_expand(gcm.keys, state->key, rounds);
    gcm.h = gcm_times_x(single_reverse(gcm_encrypt_block(&gcm, _mm_setzero_si128())));
    gcm.sum = single_reverse(single_load(state->sum));
    gcm_tag_counter_block(block, state);
    const __m128i tag_counter = single_load(block);
    gcm.counter = _mm_insert_epi32(single_reverse(tag_counter), (int)gcm_count(state, piece), 0);

    const size_t hashed = (paired ? paired_hash_batches : single_hash_batches)(
        &gcm, piece->associated, piece->associated_length);
    gcm_hash_blocks(&gcm, piece->associated, hashed, piece->associated_length);
    gcm_mix_rest(&gcm, piece, (paired ? paired_mix_batches : single_mix_batches)(&gcm, piece));

    if (piece->tag) {
        gcm_lengths_block(block, state);
        gcm_hash_blocks(&gcm, block, 0, sizeof block);
        *(single_bytes *)piece->tag =
            single_reverse(gcm.sum) ^ gcm_encrypt_block(&gcm, tag_counter);
    }
    *(single_bytes *)state->sum = single_reverse(gcm.sum);
}

#endif
