/* Modular arithmetic on one 64-bit word, in constant time. */
#ifndef RK_ARITH_WORD64_H
#define RK_ARITH_WORD64_H

#include "../ct.h"

/* The upper half of a * b. */
RK_INLINE uint64_t word_mul_high(uint64_t a, uint64_t b) {
#ifdef RK_PRODUCT128
    return (uint64_t)((unsigned __int128)a * b >> 64);
#else
    const uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    const uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (uint32_t)first;
    return a1 * b1 + (first >> 32) + (second >> 32);
#endif
}

/* All ones if a < b, and if the top bit of a is set. The barrier is on the bit, as LLVM makes
 * a WASM select of a negated comparison. */
RK_INLINE uint64_t word_below(uint64_t a, uint64_t b) { return 0 - ct_barrier64(a < b); }
RK_INLINE uint64_t word_negative(uint64_t a) { return ct_barrier64((uint64_t)((int64_t)a >> 63)); }

/* in: -q <= a - b < q, with 0 standing for q = 2^64;  out: a - b (mod q) in [0, q) */
RK_INLINE uint64_t word_sub_mod(uint64_t a, uint64_t b, uint64_t q) {
    return a - b + (q & word_below(a, b));
}

/* in: a, b < q;  out: a + b (mod q) in [0, q). Subtracting q - b cannot overflow. */
RK_INLINE uint64_t word_add_mod(uint64_t a, uint64_t b, uint64_t q) {
    return word_sub_mod(a, q - b, q);
}

/* Montgomery's product with R = 2^64, for any odd q.
 *
 *   in:  a * b < q * R;  inverse = 1/q (mod R)
 *   out: a * b / R (mod q) in [0, q)
 *
 * m * q has the same lower half as a * b, so the difference of the upper halves is exact. */
RK_INLINE uint64_t word_montgomery(uint64_t a, uint64_t b, uint64_t q, uint64_t inverse) {
    return word_sub_mod(word_mul_high(a, b), word_mul_high(a * b * inverse, q), q);
}

#endif
