/* The curve formulas on pairs of elements. x25519.c says what each function does. A number in
 * brackets is a size (limbs.h). */
#include "field_f64.h"

/* (a, b) -> (a + b, a - b) */
RK_INLINE f64x2 sum_and_difference(f64x2 x, f64x2 plus_minus) {
    return swapped(x) + x * plus_minus;
}

typedef struct {
    pair doubled, added; /* (x2, z2) and (x3, z3) of RFC 7748 */
    multiplier x1;
} ladder;

RK_INLINE void ladder_start(ladder *l, const uint8_t u[32]) {
    static const uint8_t one[32] = {1};
    multiplier_from_bytes(&l->x1, u, 1);
    l->doubled = (pair){{{1, 0}}};
    pair_from_bytes(&l->added, u, one);
}

/* From (AA, BB) [1], the factors (AA, E) [2] and (BB, AA + 121665 E) [3] of the doubled point,
 * where E = AA - BB. 121665 E is below 2^39 times a limb's weight, so one carry a limb will do. */
RK_INLINE void doubling_factors(pair *left, pair *right, const pair *squares) {
    static const volatile f64x2 a24 = BOTH(121665);
    f64x2 aa[HALF], bb[HALF], e[HALF], low[HALF], high[HALF], factor = a24;
    RK_UNROLL
    for (int i = 0; i < HALF; i++) {
        aa[i] = firsts(squares->limb[i], squares->limb[i + HALF]);
        bb[i] = seconds(squares->limb[i], squares->limb[i + HALF]);
        e[i] = aa[i] - bb[i];
        left->limb[i] = firsts(aa[i], e[i]);
        left->limb[i + HALF] = seconds(aa[i], e[i]);
        low[i] = aa[i] + e[i] * factor;
        high[i] = carry_out(&low[i], constants.folded_rounder[i]);
    }
    RK_UNROLL
    for (int i = 0; i < HALF; i++) {
        f64x2 sum = low[i] + (i ? high[i - 1] : fold_around(high[HALF - 1]));
        right->limb[i] = firsts(bb[i], sum);
        right->limb[i + HALF] = seconds(bb[i], sum);
    }
}

RK_NOINLINE static void ladder_step(ladder *l, uint32_t swap) {
    /* The sum is the same either way round, so the swap only chooses which point to double. */
    f64x2 take = both((int32_t)swap), keep = both((int32_t)(swap ^ 1));
    f64x2 plus_minus = constants.plus_minus;
    pair squares, left, right;
    RK_UNROLL
    for (int i = 0; i < LIMBS; i++) {
        f64x2 ab = sum_and_difference(l->doubled.limb[i], plus_minus);
        f64x2 cd = sum_and_difference(l->added.limb[i], plus_minus);
        squares.limb[i] = ab * keep + cd * take;
        left.limb[i] = ab;
        right.limb[i] = swapped(cd);
    }
    pair_mul(&l->added, &left, &right); /* (DA, CB) */
    pair_square(&squares, &squares);    /* (AA, BB) */
    RK_UNROLL
    for (int i = 0; i < LIMBS; i++)
        l->added.limb[i] = sum_and_difference(l->added.limb[i], plus_minus);
    pair_square(&l->added, &l->added);
    doubling_factors(&left, &right, &squares);
    pair_scale_second(&l->added, &l->x1);
    pair_mul(&l->doubled, &left, &right);
}

RK_INLINE void ladder_finish(fraction *out, const ladder *l) { pair_to_fraction(out, &l->doubled); }

typedef struct {
    pair yx, zt; /* (Y, X) and (Z, T) */
} edwards;

RK_INLINE void edwards_start(edwards *p, const uint8_t yxzt[128]) {
    pair_from_bytes(&p->yx, yxzt, yxzt + 32);
    pair_from_bytes(&p->zt, yxzt + 64, yxzt + 96);
}

/* From (H, E) in yx and (G, F) in zt, the point (Y, X, Z, T) = (GH, EF, FG, EH). */
RK_NOINLINE static void edwards_complete(edwards *p) {
    pair gh, fe;
    RK_UNROLL
    for (int i = 0; i < LIMBS; i++) {
        gh.limb[i] = firsts(p->zt.limb[i], p->yx.limb[i]);
        fe.limb[i] = seconds(p->zt.limb[i], p->yx.limb[i]);
    }
    pair_mul(&p->yx, &p->yx, &p->zt);
    pair_mul(&p->zt, &gh, &fe);
}

RK_NOINLINE static void pair_sum_and_difference(pair *x) {
    f64x2 plus_minus = constants.plus_minus;
    RK_UNROLL
    for (int i = 0; i < LIMBS; i++) x->limb[i] = sum_and_difference(x->limb[i], plus_minus);
}

RK_INLINE void edwards_add(edwards *p, const uint8_t addend[96], int32_t sign) {
    pair factors;
    multiplier dxy;
    pair_from_bytes(&factors, addend, addend + 32);
    multiplier_from_bytes(&dxy, addend + 64, sign);
    pair_sum_and_difference(&p->yx);
    pair_mul(&p->yx, &p->yx, &factors); /* (B, A) */
    pair_scale_second(&p->zt, &dxy);    /* (D, C) */
    pair_sum_and_difference(&p->yx);
    pair_sum_and_difference(&p->zt);
    edwards_complete(p);
}

RK_INLINE void edwards_double(edwards *p) {
    /* 2XY = 2ZT, so both of the terms that are doubled come from one product. */
    pair zz;
    RK_UNROLL
    for (int i = 0; i < LIMBS; i++) zz.limb[i] = firsts(p->zt.limb[i], p->zt.limb[i]) * both(2);
    pair_square(&p->yx, &p->yx);
    pair_mul(&p->zt, &p->zt, &zz);   /* (2ZZ, E) */
    pair_sum_and_difference(&p->yx); /* (H, G) = (YY + XX, YY - XX) */
    RK_UNROLL
    for (int i = 0; i < LIMBS; i++) {
        f64x2 hg = p->yx.limb[i], ze = p->zt.limb[i];
        p->yx.limb[i] = (f64x2){hg[0], ze[1]};
        p->zt.limb[i] = (f64x2){hg[1], (ze - swapped(hg))[0]}; /* F = 2ZZ - G */
    }
    edwards_complete(p);
}

RK_INLINE void edwards_finish(fraction *out, const edwards *p) {
    pair zy;
    RK_NO_UNROLL
    for (int i = 0; i < LIMBS; i++) zy.limb[i] = firsts(p->zt.limb[i], p->yx.limb[i]);
    pair_sum_and_difference(&zy);
    pair_to_fraction(out, &zy);
}
