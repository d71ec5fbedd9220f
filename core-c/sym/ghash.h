/* GHASH (NIST SP 800-38D, section 6.4) with no carry-less product. X * H is the sum of H * x^i over
 * the bits i of X. Every one of those multiples is read, and masked by its bit.
 *
 * An element of the field is four big-endian words, so x^0 is the top bit of the first. Each
 * 16 bytes of a vector do the same work. */
#ifndef RK_SYM_GHASH_H
#define RK_SYM_GHASH_H

#include "aead_stream.h"

typedef struct {
    /* multiples[i][k][l] is word k of H * x^(32l + i), so lane l serves word l of X. */
    uint32_t multiples[32][4][4];
} ghash_key;

RK_INLINE v32 ghash_load(const void *words) { return v16_as_v32(v16_load_halves(words, 0)); }

RK_INLINE void ghash_store(void *words, v32 x) { v16_store_halves(words, 0, v32_as_v16(x)); }

/* Reverses the bytes of each word. */
RK_INLINE v32 ghash_swap_bytes(v32 x) {
    const v32 even = v32_splat(0x00ff00ff);
    x = v32_or(v32_shl_wrap(x, 16), v32_shr_unsigned(x, 16));
    return v32_or(v32_shl_wrap(v32_and(x, even), 8), v32_and(v32_shr_unsigned(x, 8), even));
}

/* All ones in each lane whose top bit is set. */
RK_INLINE v32 ghash_top_bit(v32 x) { return v32_greater(v32_splat(0), x); }

/* What leaves the last word comes back into the first, as x^128 = 1 + x + x^2 + x^7. */
RK_INLINE void ghash_expand(ghash_key *key, const uint8_t h[AEAD_BLOCK_BYTES]) {
    uint32_t words[4];
    ghash_store(words, ghash_swap_bytes(ghash_load(h)));
    RK_NO_UNROLL
    for (int lane = 0; lane < 4; lane++) {
        RK_UNROLL
        for (int k = 0; k < 4; k++) key->multiples[0][k][lane] = words[k];
        /* Times x^32. */
        const uint32_t left = words[3];
        words[3] = words[2];
        words[2] = words[1];
        words[1] = words[0] ^ left << 31 ^ left << 30 ^ left << 25;
        words[0] = left ^ left >> 1 ^ left >> 2 ^ left >> 7;
    }
    RK_NO_UNROLL
    for (int i = 1; i < 32; i++) {
        /* Times x. */
        const v32 left = ghash_top_bit(v32_shl_wrap(ghash_load(key->multiples[i - 1][3]), 31));
        v32 carry = v32_and(left, v32_splat((int32_t)0xe1000000));
        RK_UNROLL
        for (int k = 0; k < 4; k++) {
            const v32 word = ghash_load(key->multiples[i - 1][k]);
            ghash_store(key->multiples[i][k], v32_xor(v32_shr_unsigned(word, 1), carry));
            carry = v32_shl_wrap(word, 31);
        }
    }
}

RK_INLINE v32 ghash_multiply(v32 x, const ghash_key *key) {
    v32 word[4] = {v32_splat(0), v32_splat(0), v32_splat(0), v32_splat(0)};
    RK_NO_UNROLL
    for (int i = 0; i < 32; i++) {
        const v32 mask = ghash_top_bit(x);
        RK_UNROLL
        for (int k = 0; k < 4; k++)
            word[k] = v32_xor(word[k], v32_and(mask, ghash_load(key->multiples[i][k])));
        x = v32_add_wrap(x, x);
    }
    /* Lane k of the product is the sum of the lanes of word[k]. */
    v32_zip32(&word[0], &word[2]);
    v32_zip32(&word[1], &word[3]);
    v32 even = v32_xor(word[0], word[2]), odd = v32_xor(word[1], word[3]);
    v32_zip32(&even, &odd);
    return v32_xor(even, odd);
}

/* Hashes bytes, padding the last block with zeros. `sum` is a block, as the standard writes it.
 */
RK_NOINLINE static void ghash_absorb(uint8_t sum[AEAD_BLOCK_BYTES], const ghash_key *key,
                                     const uint8_t *bytes, size_t length) {
    v32 x = ghash_swap_bytes(ghash_load(sum));
    RK_NO_UNROLL
    for (size_t at = 0; at < length; at += AEAD_BLOCK_BYTES) {
        uint8_t spare[AEAD_BLOCK_BYTES];
        const v32 block = ghash_load(aead_block(spare, bytes + at, length - at));
        x = ghash_multiply(v32_xor(x, ghash_swap_bytes(block)), key);
    }
    ghash_store(sum, ghash_swap_bytes(x));
}

#endif
