/* The fast formulas for the group of y^2 = x^3 - 3x + b, whose order n is prime.
 *
 * No point here is infinity. Doubling has no exception, because a group of odd order has no point
 * with y = 0. The additions are WRONG for equal or opposite points, so each caller says why it
 * cannot meet those. complete.h has the addition for the other cases. */
#ifndef RK_NIST_POINT_H
#define RK_NIST_POINT_H

#include "field.h"

typedef struct {
    fe x, y;
} affine;

/* The point (x/z^2, y/z^3). */
typedef struct {
    affine scaled;
    fe z;
} jacobian;

static const fe B = {B_LIMBS};

/* Whether y^2 = x^3 - 3x + b, for a public point. */
static bool is_on_curve(const affine *p) {
    fe left, right;
    fe_square(&right, &p->x);
    fe_mul(&right, &right, &p->x);
    fe_sub_both(&right, &right, &p->x, &p->x);
    fe_square(&left, &p->y);
    fe_add(&left, &left, &p->x);
    fe_sub_both(&left, &left, &right, &B);
    return fe_is_zero(&left);
}

/* out = (x z^2, y z^3) */
RK_NOINLINE static void scale(affine *out, const affine *p, const fe *z) {
    fe zz, zzz;
    fe_square(&zz, z);
    fe_mul(&zzz, &zz, z);
    fe_mul(&out->x, &p->x, &zz);
    fe_mul(&out->y, &p->y, &zzz);
}

/* p *= 2. The usual formulas have Z' = 2 Y Z, and halving that removes most of their constants:
 *
 *   slope = 3/2 (X - Z^2) (X + Z^2)      X' = slope^2 - 2 X Y^2
 *   Z' = Y Z                             Y' = slope (X Y^2 - X') - Y^4
 *
 * Neighbouring products are independent where they can be, so that a CPU overlaps them. */
RK_NOINLINE static void point_double(jacobian *p) {
    fe *x = &p->scaled.x, *y = &p->scaled.y, yy, xyy, slope, t;
    fe_square(&t, &p->z);
    fe_square(&yy, y);
    fe_sum(&slope, x, &t);
    fe_difference(&t, x, &t);
    fe_mul(&slope, &slope, &t);
    fe_mul(&xyy, x, &yy);
    fe_three_halves(&slope, &slope);
    fe_square(&yy, &yy);
    fe_square(&t, &slope);
    fe_mul(&p->z, y, &p->z);
    fe_sub_both(x, &t, &xyy, &xyy);
    fe_difference(&t, &xyy, x);
    fe_mul(&t, &slope, &t);
    fe_sub(y, &t, &yy);
}

/* Meloni's addition of two points that are scaled by the same Z. It sets p to p + q, and leaves q
 * the same point. Both are then scaled by Z h, and h may only be multiplied.
 *
 *   h = Xp - Xq      Xq' = Xq h^2      Xp' = r^2 - Xq' - Xp h^2
 *   r = Yp - Yq      Yq' = Yq h^3      Yp' = r (Xq' - Xp') - Yq'
 *
 *   in: p is neither q nor -q, which is to say that h is not 0 */
RK_NOINLINE static void add_same_z(affine *p, affine *q, fe *h) {
    fe r, rr, t;
    fe_difference(h, &p->x, &q->x);
    fe_difference(&r, &p->y, &q->y);
    fe_square(&t, h);
    fe_square(&rr, &r);
    fe_mul(&p->x, &p->x, &t);
    fe_mul(&q->x, &q->x, &t);
    fe_difference(&t, &p->x, &q->x); /* h^3 */
    fe_sub_both(&p->x, &rr, &q->x, &p->x);
    fe_mul(&q->y, &q->y, &t);
    fe_difference(&t, &q->x, &p->x);
    fe_mul(&t, &r, &t);
    fe_sub(&p->y, &t, &q->y);
}

/* p += q.  in: p is neither q nor -q */
static void add_distinct(jacobian *p, const affine *q) {
    affine scaled;
    fe h;
    scale(&scaled, q, &p->z);
    add_same_z(&p->scaled, &scaled, &h);
    fe_mul(&p->z, &p->z, &h);
}

#endif
