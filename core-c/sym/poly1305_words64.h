/* Poly1305's step in radix 2^64, for targets with chains of carries. See poly1305.h. */
#ifndef RK_SYM_POLY1305_WORDS64_H
#define RK_SYM_POLY1305_WORDS64_H

#include "../arith/carry.h"

/* The number words + 2^128 * top. Between steps, top is at most 4. */
typedef struct {
    uint64_t words[2], top;
} poly1305_sum;

/* r is low + 2^64 * high. Clamping makes high a multiple of 4, and 2^130 is 5 modulo p. So a
 * product with high that lands at 2^128 or above can move down two words, by using `wrapped`, 5 *
 * high / 4.
 */
typedef struct {
    uint64_t low, high, wrapped;
} poly1305_factor;

RK_INLINE poly1305_factor poly1305_factor_of(const uint8_t key[16]) {
    const uint64_t high = load_u64(key + 8) & 0x0ffffffc0ffffffc;
    return (poly1305_factor){load_u64(key) & 0x0ffffffc0fffffff, high, high + (high >> 2)};
}

RK_INLINE poly1305_sum poly1305_sum_of(const uint8_t bytes[16], uint32_t top) {
    return (poly1305_sum){{load_u64(bytes), load_u64(bytes + 8)}, top};
}

RK_INLINE void poly1305_to_words(uint32_t words[5], const poly1305_sum *h) {
    rk_copy(words, h->words, sizeof h->words);
    words[4] = (uint32_t)h->top;
}

/* out = x[0] * a + x[1] * b, which must be below 2^128. */
RK_INLINE void poly1305_column(uint64_t out[2], const uint64_t x[2], uint64_t a, uint64_t b) {
    uint64_t other[2];
    out[0] = word_product(&out[1], x[0], a);
    other[0] = word_product(&other[1], x[1], b);
    add_words(out, out, other, 2, 0);
}

/* With the block added, top is at most 6. r's words are below 2^60, so `across` is below 10 * 2^60,
 * second[1] below 8 * 2^60, and `folded` below 10 * 2^60. test/sym/poly1305-bounds.test.mjs checks
 * that. */
RK_INLINE void poly1305_step(poly1305_sum *h, const poly1305_factor *r, const uint8_t block[16]) {
    uint64_t x[2] = {load_u64(block), load_u64(block + 8)}, first[2], second[2];
    const uint64_t top = add_words(x, x, h->words, 2, h->top + 1);
    poly1305_column(first, x, r->low, r->wrapped);
    poly1305_column(second, x, r->high, r->low);
    const uint64_t across = top * r->wrapped + first[1];
    add_words(second, second, (const uint64_t[]){across, top * r->low}, 2, 0);
    /* The bits from 2^130 up come back at 2^0, times 5. */
    const uint64_t folded = (second[1] & ~(uint64_t)3) + (second[1] >> 2);
    h->top = add_words(h->words, (const uint64_t[]){first[0], second[0]},
                       (const uint64_t[]){folded, 0}, 2, second[1] & 3);
}

#endif
