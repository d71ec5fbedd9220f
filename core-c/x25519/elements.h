/* General arithmetic modulo p, made of what every curve_*.h has. An `edwards` serves as any four
 * elements, which edwards_mul multiplies one by one. Every factor is a product or was read from
 * bytes, so none has a size above 2. */
#ifndef RK_X25519_ELEMENTS_H
#define RK_X25519_ELEMENTS_H

#include "limbs.h"

#include X25519_CURVE

enum coordinate { Y, X, Z, T };

RK_NOINLINE static void multiply_by(edwards *p, const uint8_t y[32], const uint8_t x[32],
                                    const uint8_t z[32], const uint8_t t[32]) {
    edwards factors;
    edwards_start(&factors, y, x, z, t);
    edwards_mul(p, p, &factors);
}

RK_NOINLINE static void multiply_all(edwards *p, const uint8_t factor[32]) {
    multiply_by(p, factor, factor, factor, factor);
}

/* The limbs of one coordinate, plus -1, 0 or 1 times another. */
RK_NOINLINE static void limbs_of_sum(int32_t out[LIMBS], const edwards *p, enum coordinate which,
                                     int32_t sign, enum coordinate other) {
    union {
        fraction pairs[2];
        int32_t of[4][LIMBS];
    } limbs;
    edwards_limbs(limbs.pairs, p);
    RK_NO_VECTORIZE
    RK_NO_UNROLL
    for (int i = 0; i < LIMBS; i++) out[i] = limbs.of[which][i] + sign * limbs.of[other][i];
}

/* The same, as canonical bytes. */
RK_NOINLINE static void bytes_of_sum(uint8_t out[32], const edwards *p, enum coordinate which,
                                     int32_t sign, enum coordinate other) {
    int32_t limbs[LIMBS];
    limbs_of_sum(limbs, p, which, sign, other);
    x25519_encode(out, limbs);
}

RK_INLINE void bytes_of(uint8_t out[32], const edwards *p, enum coordinate which) {
    bytes_of_sum(out, p, which, 0, Y);
}

/* (top + Y) / (Z - Y). With Z on top, that is the point's u on the Montgomery curve. */
RK_NOINLINE static void fraction_of(fraction *out, const edwards *p, enum coordinate top) {
    limbs_of_sum(out->numerator, p, top, 1, Y);
    limbs_of_sum(out->denominator, p, Z, -1, Y);
}

/* Divides each coordinate of p by the Z of `divisor`, which may be p. Dividing by zero gives zero.
 */
RK_NOINLINE static void divide_by_z(edwards *p, const edwards *divisor) {
    uint8_t inverse[32];
    fraction one_over_z = {.numerator = {1}};
    limbs_of_sum(one_over_z.denominator, divisor, Z, 0, Z);
    x25519_divide(inverse, &one_over_z);
    multiply_all(p, inverse);
}

/* Two quotients from one division: a/b and c/d are ad/bd and cb/bd. Both are zero if bd is. */
RK_INLINE void divide_both(uint8_t first[32], uint8_t second[32], const fraction both[2]) {
    uint8_t top[2][32], bottom[2][32];
    RK_NO_UNROLL
    for (int i = 0; i < 2; i++) {
        x25519_encode(top[i], both[i].numerator);
        x25519_encode(bottom[i], both[i].denominator);
    }
    edwards p;
    edwards_start(&p, top[0], top[1], bottom[0], bottom[0]);
    multiply_by(&p, bottom[1], bottom[0], bottom[1], bottom[1]);
    divide_by_z(&p, &p);
    bytes_of(first, &p, Y);
    bytes_of(second, &p, X);
}

#endif
