/* The group of y^2 = x^3 - 3x + b, whose order is prime. No formula here has an exceptional case.
 *
 * A point is (X : Y : Z) with x = X/Z and y = Y/Z, and infinity is (0 : 1 : 0). A common factor
 * changes nothing, Montgomery's R included, so (x : y : 1) needs no conversion. Only b carries R.
 */
#ifndef RK_NIST_POINT_H
#define RK_NIST_POINT_H

#include "field.h"

typedef struct {
    fe x, y, z;
} point;

static const fe B = {B_TIMES_R};

/* From the words of x and then those of y. */
static void point_from_words(point *out, const uint32_t words[2 * WORDS]) {
    fe_from_words(&out->x, words);
    fe_from_words(&out->y, words + WORDS);
    out->z = ONE;
}

/* Whether (Y^2 + Z (3X - b Z)) Z = X^3, for a public point. */
static bool point_is_on_curve(const point *p) {
    fe left, right, t;
    fe_mul(&t, &B, &p->z);
    fe_mix2(&t, 3, &p->x, -1, &t);
    fe_mul(&t, &t, &p->z);
    fe_square(&left, &p->y);
    fe_sum(&left, &left, &t);
    fe_mul(&left, &left, &p->z);
    fe_square(&right, &p->x);
    fe_mul(&right, &right, &p->x);
    fe_mix2(&t, 1, &left, -1, &right);
    return fe_is_zero(&t);
}

/* Multiplies a point by a sign, which is 1 or -1. */
RK_INLINE void point_apply_sign(point *p, int sign) { fe_mix2(&p->y, sign, &p->y, 0, &ZERO); }

/* out = a1 b2 + b1 a2 with one product, given aa = a1 a2 and bb = b1 b2. */
RK_NOINLINE static void cross_term(fe *out, const fe *a1, const fe *b1, const fe *a2, const fe *b2,
                                   const fe *aa, const fe *bb) {
    fe first, second;
    fe_difference(&first, a1, b1);
    fe_difference(&second, a2, b2);
    fe_mul(out, &first, &second);
    fe_mix3(out, 1, aa, 1, bb, -1, out);
}

/* out = a b + sign c d */
RK_NOINLINE static void two_products(fe *out, const fe *a, const fe *b, int sign, const fe *c,
                                     const fe *d) {
    fe first, second;
    fe_mul(&first, a, b);
    fe_mul(&second, c, d);
    fe_mix2(out, 1, &first, sign, &second);
}

/* p += q, by the complete law of Renes, Costello and Batina for a = -3. With xx = X1 X2,
 * xy = X1 Y2 + Y1 X2 and so on:
 *
 *   plus, minus = yy +- 3 (xz - b zz)      X3 = plus xy - u yz
 *   u = 3 (b xz - 3 zz - xx)               Y3 = plus minus + u v
 *   v = 3 (xx - zz)                        Z3 = minus yz + v xy */
RK_NOINLINE static void point_add(point *p, const point *q) {
    fe xx, yy, zz, xy, yz, xz, plus, minus, u, v;
    fe_mul(&xx, &p->x, &q->x);
    fe_mul(&yy, &p->y, &q->y);
    fe_mul(&zz, &p->z, &q->z);
    cross_term(&xy, &p->x, &p->y, &q->x, &q->y, &xx, &yy);
    cross_term(&yz, &p->y, &p->z, &q->y, &q->z, &yy, &zz);
    cross_term(&xz, &p->x, &p->z, &q->x, &q->z, &xx, &zz);

    fe_mul(&minus, &B, &zz);
    fe_mul(&u, &B, &xz);
    fe_mix3(&plus, 1, &yy, 3, &xz, -3, &minus);
    fe_mix2(&minus, 2, &yy, -1, &plus);
    fe_mix3(&u, 3, &u, -9, &zz, -3, &xx);
    fe_mix2(&v, 3, &xx, -3, &zz);

    two_products(&p->x, &plus, &xy, -1, &u, &yz);
    two_products(&p->y, &plus, &minus, 1, &u, &v);
    two_products(&p->z, &minus, &yz, 1, &v, &xy);
}

/* Doubles a point in Jacobian coordinates, where x = X/Z^2 and y = Y/Z^3:
 *
 *   slope = 3 (X - Z^2) (X + Z^2)      X' = slope^2 - 8 X Y^2
 *   Z' = 2 Y Z                         Y' = slope (4 X Y^2 - X') - 8 Y^4 */
RK_INLINE void jacobian_double(point *p) {
    fe yy, xyy, third, t;
    fe_square(&t, &p->z);
    fe_square(&yy, &p->y);
    fe_sum(&third, &p->x, &t);
    fe_difference(&t, &p->x, &t);
    fe_mul(&third, &third, &t); /* of the slope */
    fe_mul(&xyy, &p->x, &yy);
    fe_sum(&t, &p->y, &p->y);
    fe_mul(&p->z, &t, &p->z);

    fe_square(&t, &third);
    fe_square(&yy, &yy);
    fe_mix2(&p->x, 9, &t, -8, &xyy);
    fe_mix2(&t, 4, &xyy, -1, &p->x);
    fe_mul(&t, &third, &t);
    fe_mix2(&p->y, 3, &t, -8, &yy);
}

/* p *= 2^times. Jacobian doubling takes 8 products where the complete law takes 13, which pays for
 * the 6 of converting. It fails only where y = 0, and a group of odd order has no such point.
 * Infinity converts to (0, 0, 0), stays there, and has its Y put back at the end. */
RK_NOINLINE static void point_double_times(point *p, int times) {
    fe zz;
    fe_square(&zz, &p->z);
    fe_mul(&p->x, &p->x, &p->z);
    fe_mul(&p->y, &p->y, &zz);
    RK_NO_UNROLL
    for (int i = 0; i < times; i++) jacobian_double(p);
    fe_square(&zz, &p->z);
    fe_mul(&p->x, &p->x, &p->z);
    fe_mul(&p->z, &p->z, &zz);
    /* Y comes from fe_mix2, whose lowest limb receives no carry and so has room for this. */
    p->y.limbs[0] += fe_is_zero(&p->z);
}

/* The affine coordinates of a point other than infinity. y may be NULL. */
static void point_to_bytes(uint8_t x[BYTES], uint8_t *y, const point *p) {
    fe inverse, t;
    fe_invert(&inverse, &p->z);
    fe_mul(&inverse, &inverse, &ONE); /* R^2/Z becomes R/Z */
    fe_mul(&t, &p->x, &inverse);
    fe_to_bytes(x, &t);
    if (!y) return;
    fe_mul(&t, &p->y, &inverse);
    fe_to_bytes(y, &t);
}

#endif
