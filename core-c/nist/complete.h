/* The addition that has no exceptional case, which ends each scalar multiplication. */
#ifndef RK_NIST_COMPLETE_H
#define RK_NIST_COMPLETE_H

#include "point.h"

/* out = 3 (a - b) */
RK_NOINLINE static void triple_difference(fe *out, const fe *a, const fe *b) {
    fe negative;
    fe_sub(&negative, b, a);
    fe_sub(out, a, b);
    fe_sub_both(out, out, &negative, &negative);
}

/* out = a b + c */
RK_NOINLINE static void multiply_add(fe *out, const fe *a, const fe *b, const fe *c) {
    fe product;
    fe_mul(&product, a, b);
    fe_add(out, &product, c);
}

/* out = p + q, by the complete law of Renes, Costello and Batina for a = -3. Infinity gives (0, 0).
 *
 * The law is for projective points, where x = X/Z and y = Y/Z. p becomes (X1 : Y1 : Z1), and q is
 * (X2 : Y2 : 1). With xx = X1 X2, xy = X1 Y2 + Y1 X2 and so on:
 *
 *   plus, minus = yy +- 3 (xz - b zz)      X3 = plus xy - u yz
 *   u = 3 (b xz - 3 zz - xx)               Y3 = plus minus + u v
 *   v = 3 (xx - zz)                        Z3 = minus yz + v xy */
RK_NOINLINE static void add_complete(affine *out, const jacobian *p, const affine *q) {
    const fe *y1 = &p->scaled.y;
    fe x1, zz, xx, yy, xy, yz, xz, plus, minus, u, v, t, inverse;
    fe_mul(&x1, &p->scaled.x, &p->z);
    fe_square(&zz, &p->z);
    fe_mul(&zz, &zz, &p->z); /* Z1, which is also Z1 Z2 */

    fe_mul(&xx, &x1, &q->x);
    fe_mul(&yy, y1, &q->y);
    fe_mul(&t, y1, &q->x);
    multiply_add(&xy, &x1, &q->y, &t);
    multiply_add(&yz, &zz, &q->y, y1);
    multiply_add(&xz, &zz, &q->x, &x1);

    fe_mul(&t, &B, &zz);
    triple_difference(&t, &t, &xz);
    fe_sub(&plus, &yy, &t);
    fe_add(&minus, &yy, &t);
    fe_mul(&u, &B, &xz);
    fe_sub_both(&u, &u, &zz, &zz);
    fe_sub(&u, &u, &zz);
    triple_difference(&u, &u, &xx);
    triple_difference(&v, &xx, &zz);

    fe_mul(&t, &v, &xy);
    multiply_add(&inverse, &minus, &yz, &t);
    fe_invert(&inverse, &inverse);

    fe_mul(&out->x, &plus, &xy);
    fe_mul(&t, &u, &yz);
    fe_difference(&t, &out->x, &t);
    fe_mul(&out->x, &t, &inverse);

    fe_mul(&t, &u, &v);
    multiply_add(&t, &plus, &minus, &t);
    fe_mul(&out->y, &t, &inverse);
}

#endif
