/* Poly1305's step in radix 2^32, for targets whose products have 64 bits. See poly1305.h. */
#ifndef RK_SYM_POLY1305_WORDS32_H
#define RK_SYM_POLY1305_WORDS32_H

#include "../base.h"

/* Limb i has the weight 2^(32i). Carries are lazy, so the first four limbs can have 34 bits. The
 * last is at most 3. */
typedef struct {
    uint64_t limb[5];
} poly1305_sum;

/* at[3 + d] takes limb i of the sum to column i + d of the product. The last four are r's words.
 * Clamping makes all but the first of those multiples of 4, and 2^130 is 5 modulo p. So a product
 * that lands at 2^128 or above can move down four columns, by using 5/4 of its word. */
typedef struct {
    uint64_t at[7];
} poly1305_factor;

RK_INLINE poly1305_factor poly1305_factor_of(const uint8_t key[16]) {
    poly1305_factor r;
    r.at[3] = load_u32(key) & 0x0fffffff;
    RK_UNROLL
    for (int i = 1; i < 4; i++) {
        r.at[3 + i] = load_u32(key + 4 * i) & 0x0ffffffc;
        r.at[i - 1] = r.at[3 + i] + (r.at[3 + i] >> 2);
    }
    return r;
}

RK_INLINE poly1305_sum poly1305_sum_of(const uint8_t bytes[16], uint32_t top) {
    return (poly1305_sum){
        {load_u32(bytes), load_u32(bytes + 4), load_u32(bytes + 8), load_u32(bytes + 12), top}};
}

RK_INLINE void poly1305_to_words(uint32_t words[5], const poly1305_sum *h) {
    uint64_t carry = 0;
    RK_NO_UNROLL
    for (int i = 0; i < 5; i++) {
        carry += h->limb[i];
        words[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

/* Each column passes its upper half to the next limb, with no chain of carries. No column reaches
 * 15 * 2^60, as test/sym/poly1305-bounds.test.mjs checks. */
RK_INLINE void poly1305_step(poly1305_sum *h, const poly1305_factor *r, const uint8_t block[16]) {
    uint64_t x[5], column[5];
    RK_UNROLL
    for (int i = 0; i < 5; i++) x[i] = h->limb[i] + (i < 4 ? load_u32(block + 4 * i) : 1);
    RK_UNROLL
    for (int k = 0; k < 4; k++) {
        column[k] = k ? x[4] * r->at[k - 1] : 0;
        RK_UNROLL
        for (int i = 0; i < 4; i++) column[k] += x[i] * r->at[3 + k - i];
    }
    /* The bits from 2^130 up come back at 2^0, times 5. */
    const uint64_t top = x[4] * r->at[3] + (column[3] >> 32);
    h->limb[0] = (uint32_t)column[0] + (top >> 2) + (top & ~(uint64_t)3);
    RK_UNROLL
    for (int k = 1; k < 4; k++) h->limb[k] = (uint32_t)column[k] + (column[k - 1] >> 32);
    h->limb[4] = top & 3;
}

#endif
