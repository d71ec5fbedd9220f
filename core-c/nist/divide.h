/* Division modulo p by the constant-time gcd of Bernstein and Yang ("safegcd"). field.h includes
 * this after the curve's parameters.
 *
 * It starts from (f, g) = (p, denominator) and (d, e) = (0, numerator), and keeps
 *
 *   d * denominator = f * numerator,   e * denominator = g * numerator   (mod p)
 *
 * while division steps drive g to 0 and f to +-1, so that +-d is the quotient. */
#ifndef RK_NIST_DIVIDE_H
#define RK_NIST_DIVIDE_H

#include "../arith/division_steps.h"

/* With delta starting at 1/2, this many steps are enough for any 0 <= g <= f <= 2^(8 * BYTES), by
 * the bound of github.com/sipa/safegcd-bounds. We take 600 for P-256, and 900 for P-384. */
enum { STEPS_NEEDED = (45907 * 8 * BYTES + 30179) / 19929 };
enum { ROUNDS = (STEPS_NEEDED + DIGIT_BITS - 1) / DIGIT_BITS, TOP_DIGIT = DIGITS - 1 };

/* The top digit is signed. The others are in [0, 2^30). */
typedef struct {
    int32_t digit[DIGITS];
} integer;

/* All ones if x is negative, else zero. */
RK_INLINE int32_t sign_mask(const integer *x) {
    return (int32_t)ct_barrier32((uint32_t)(x->digit[TOP_DIGIT] >> 31));
}

/* x <- sign * x + (p & mask), for a sign of 1 or -1. */
RK_NOINLINE static void adjust(integer *x, int32_t sign, int32_t mask) {
    int32_t carry = 0;
    RK_NO_UNROLL
    for (int i = 0; i < DIGITS; i++) {
        carry += sign * x->digit[i] + (MODULUS_DIGITS[i] & mask);
        x->digit[i] = i < TOP_DIGIT ? carry & DIGIT_MASK : carry;
        carry >>= DIGIT_BITS;
    }
}

/* The m for which (u x + v y + m p) / 2^30 is exact and in (-2p, p), if x and y are in that range.
 *
 * Adding p to each that is negative puts both in (-p, p), and so the sum within 2^30 p of zero.
 * Less than 2^30 p is then taken away, to clear the lowest digit. So |m| < 2^31. */
RK_INLINE int64_t multiple_for(int64_t u, const integer *x, int64_t v, const integer *y) {
    const int64_t m = (u & sign_mask(x)) + (v & sign_mask(y));
    const uint32_t lowest =
        (uint32_t)u * (uint32_t)x->digit[0] + (uint32_t)v * (uint32_t)y->digit[0];
    return m - ((lowest * MODULUS_DIGIT_INVERSE + (uint32_t)m) & DIGIT_MASK);
}

/* (x, y) <- (u x + v y, q x + r y) / 2^30, which is exact for f and g, and modulo p for d and e.
 * A digit's sum is below 2^62 in magnitude. */
RK_INLINE void apply(integer *x, integer *y, transition t, bool modular) {
    const int64_t m_x = modular ? multiple_for(t.u, x, t.v, y) : 0;
    const int64_t m_y = modular ? multiple_for(t.q, x, t.r, y) : 0;
    int64_t new_x = 0, new_y = 0;
    for (int i = 0; i < DIGITS; i++) {
        new_x += t.u * x->digit[i] + t.v * y->digit[i] + m_x * MODULUS_DIGITS[i];
        new_y += t.q * x->digit[i] + t.r * y->digit[i] + m_y * MODULUS_DIGITS[i];
        if (i > 0) {
            x->digit[i - 1] = (int32_t)(new_x & DIGIT_MASK);
            y->digit[i - 1] = (int32_t)(new_y & DIGIT_MASK);
        }
        new_x >>= DIGIT_BITS;
        new_y >>= DIGIT_BITS;
    }
    x->digit[TOP_DIGIT] = (int32_t)new_x;
    y->digit[TOP_DIGIT] = (int32_t)new_y;
}

/* Digit i starts 2i bits below word i, and there is one more digit than there are words. */
_Static_assert(DIGITS == WORDS + 1 && 2 * WORDS < DIGIT_BITS - 2, "the digits hold twice p");

RK_NOINLINE static void digits_from_words(integer *x, const uint32_t words[WORDS]) {
    uint32_t below = 0;
    RK_NO_UNROLL
    for (int i = 0; i < WORDS; i++) {
        x->digit[i] = (int32_t)((below | words[i] << 2 * i) & DIGIT_MASK);
        below = words[i] >> (DIGIT_BITS - 2 * i);
    }
    x->digit[TOP_DIGIT] = (int32_t)below;
}

/* All three numbers are in [0, p). A denominator of 0 gives 0. */
RK_NOINLINE static void divide(uint32_t quotient[WORDS], const uint32_t numerator[WORDS],
                               const uint32_t denominator[WORDS]) {
    integer f = {{0}}, g, d = {{0}}, e;
    adjust(&f, 1, -1);
    digits_from_words(&g, denominator);
    digits_from_words(&e, numerator);
    int64_t zeta = -1;
    RK_NO_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        const transition t = take_steps(&zeta, f.digit[0], g.digit[0]);
        apply(&f, &g, t, false);
        apply(&d, &e, t, true);
    }
    /* From (-2p, p) to (-p, p), then times the sign of f, and then to [0, p). */
    adjust(&d, 1, sign_mask(&d));
    adjust(&d, sign_mask(&f) | 1, 0);
    adjust(&d, 1, sign_mask(&d));
    RK_NO_UNROLL
    for (int i = 0; i < WORDS; i++) {
        const uint32_t low = (uint32_t)d.digit[i] >> 2 * i;
        quotient[i] = low | (uint32_t)d.digit[i + 1] << (DIGIT_BITS - 2 * i);
    }
}

#endif
