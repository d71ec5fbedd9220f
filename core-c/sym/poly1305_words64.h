/* Poly1305's step in radix 2^64, for targets with a 128-bit product. See poly1305.h. */
#ifndef RK_SYM_POLY1305_WORDS64_H
#define RK_SYM_POLY1305_WORDS64_H

#include "../arith/carry.h"

/* The number low + 2^64 * high. */
typedef struct {
    uint64_t low, high;
} word_pair;

/* The number rest + 2^128 * top. Between steps, top is at most 4. */
typedef struct {
    word_pair rest;
    uint64_t top;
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
    store_u64(words, h->rest.low);
    store_u64(words + 2, h->rest.high);
    words[4] = (uint32_t)h->top;
}

RK_INLINE word_pair pair_product(uint64_t a, uint64_t b) {
    const uint128 product = (uint128)a * b;
    return (word_pair){(uint64_t)product, (uint64_t)(product >> 64)};
}

/* pair_add is modulo 2^128, and poly1305_add modulo 2^192. On x64, gcc's code for add_carrying
 * makes the cipher 5% slower than these instructions do. */
#if defined(__x86_64__) && !defined(__clang__)
RK_INLINE word_pair pair_add(word_pair a, word_pair b) {
    __asm__("addq %2, %0; adcq %3, %1"
            : "+&r"(a.low), "+r"(a.high)
            : "r"(b.low), "r"(b.high)
            : "cc");
    return a;
}

RK_INLINE poly1305_sum poly1305_add(poly1305_sum a, poly1305_sum b) {
    __asm__("addq %3, %0; adcq %4, %1; adcq %5, %2"
            : "+&r"(a.rest.low), "+&r"(a.rest.high), "+r"(a.top)
            : "r"(b.rest.low), "re"(b.rest.high), "re"(b.top)
            : "cc");
    return a;
}
#else
RK_INLINE word_pair pair_add(word_pair a, word_pair b) {
    carry_bit carry = 0;
    const uint64_t low = add_carrying(a.low, b.low, &carry);
    return (word_pair){low, add_carrying(a.high, b.high, &carry)};
}

RK_INLINE poly1305_sum poly1305_add(poly1305_sum a, poly1305_sum b) {
    carry_bit carry = 0;
    const uint64_t low = add_carrying(a.rest.low, b.rest.low, &carry);
    const uint64_t high = add_carrying(a.rest.high, b.rest.high, &carry);
    return (poly1305_sum){{low, high}, add_carrying(a.top, b.top, &carry)};
}
#endif

/* With the block added, top is at most 6. r's words are below 2^60, so `across` is below 10 * 2^60,
 * second.high below 8 * 2^60, and `folded` below 10 * 2^60. test/sym/poly1305-bounds.test.mjs
 * checks that. */
RK_INLINE void poly1305_step(poly1305_sum *h, const poly1305_factor *r, const uint8_t block[16]) {
    const poly1305_sum x = poly1305_add(*h, poly1305_sum_of(block, 1));
    const uint64_t low = x.rest.low, high = x.rest.high;
    const word_pair first = pair_add(pair_product(low, r->low), pair_product(high, r->wrapped));
    const word_pair middle = pair_add(pair_product(low, r->high), pair_product(high, r->low));
    const uint64_t across = x.top * r->wrapped + first.high;
    const word_pair second = pair_add(middle, (word_pair){across, x.top * r->low});
    /* The bits from 2^130 up come back at 2^0, times 5. */
    const uint64_t folded = (second.high & ~(uint64_t)3) + (second.high >> 2);
    *h = poly1305_add((poly1305_sum){{first.low, second.low}, second.high & 3},
                      (poly1305_sum){{folded, 0}, 0});
}

#endif
