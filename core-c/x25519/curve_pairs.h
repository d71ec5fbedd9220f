/* The curve formulas on two elements at once. x25519.c says what each function does. A number in
 * brackets is a size (limbs.h). */
#include "limbs.h"

#include X25519_FIELD

/* (a, b) -> (a + b, a - b) */
RK_INLINE lanes sum_and_difference(lanes x) {
    return first_and_second(swapped(x) + x, swapped(x) - x);
}

RK_NOINLINE static void pair_sum_and_difference(pair *x) {
    EACH_VECTOR(j) x->limbs[j] = sum_and_difference(x->limbs[j]);
}

typedef struct {
    pair doubled, added; /* (x2, z2) and (x3, z3) of RFC 7748 */
    multiplier x1;
} ladder;

RK_INLINE void ladder_start(ladder *l, const uint8_t u[32]) {
    multiplier_from_bytes(&l->x1, u, 1);
    pair_from_bytes(&l->doubled, ONE, ZERO);
    pair_from_bytes(&l->added, u, ONE);
}

/* Work on the two points alternates, so that one's carries overlap the other's products. */
RK_NOINLINE static void ladder_step(ladder *l, uint32_t swap) {
    pair squares, left, right;
    EACH_VECTOR(j) {
        lanes ab = sum_and_difference(l->doubled.limbs[j]);
        lanes cd = sum_and_difference(l->added.limbs[j]);
        /* The sum is the same either way round, so the swap only chooses which point to double. */
        squares.limbs[j] = choose(ab, cd, swap);
        left.limbs[j] = ab;
        right.limbs[j] = swapped(cd);
    }
    pair_mul(&l->added, &left, &right); /* (A, B) [2] * (D, C) [2] */
    pair_square(&squares, &squares);    /* (AA, BB) */
    pair_sum_and_difference(&l->added);
    pair_square(&l->added, &l->added);

    /* With E = AA - BB: (BB, AA + 121665 E) [4] * (AA, E) [2]. */
    EACH_VECTOR(j) {
        lanes x = squares.limbs[j];
        right.limbs[j] = first_and_second(x, swapped(x) - x);
    }
    pair a24_e;
    pair_second_times_a24(&a24_e, &right);
    EACH_VECTOR(j) {
        lanes x = swapped(squares.limbs[j]);
        left.limbs[j] = first_and_second(x, x + a24_e.limbs[j]);
    }
    pair_scale_second(&l->added, &l->x1);
    pair_mul(&l->doubled, &left, &right);
}

RK_INLINE void ladder_finish(fraction *out, const ladder *l) { pair_to_fraction(out, &l->doubled); }

typedef struct {
    pair yx, zt; /* (Y, X) and (Z, T) */
} edwards;

RK_NOINLINE static void edwards_start(edwards *p, const uint8_t y[32], const uint8_t x[32],
                                      const uint8_t z[32], const uint8_t t[32]) {
    pair_from_bytes(&p->yx, y, x);
    pair_from_bytes(&p->zt, z, t);
}

RK_NOINLINE static void edwards_mul(edwards *out, const edwards *a, const edwards *b) {
    pair_mul(&out->yx, &a->yx, &b->yx);
    pair_mul(&out->zt, &a->zt, &b->zt);
}

/* From (H, E) [2, 2] in yx and (G, F) [2, 3] in zt, the point (GH, FE, FG, EH). */
RK_NOINLINE static void edwards_complete(edwards *p) {
    pair gh, fe;
    EACH_VECTOR(j) {
        gh.limbs[j] = firsts(p->zt.limbs[j], p->yx.limbs[j]);
        fe.limbs[j] = seconds(p->zt.limbs[j], p->yx.limbs[j]);
    }
    pair_mul(&p->yx, &p->zt, &p->yx);
    pair_mul(&p->zt, &fe, &gh);
}

RK_INLINE void edwards_add(edwards *p, const uint8_t addend[96], int32_t sign) {
    pair factors;
    multiplier dxy;
    pair_from_bytes(&factors, addend, addend + 32);
    pair_sum_and_difference(&p->yx);
    multiplier_from_bytes(&dxy, addend + 64, sign);
    pair_mul(&p->yx, &p->yx, &factors); /* [4] * [2] = (B, A) */
    pair_scale_second(&p->zt, &dxy);    /* (D, C) */
    pair_sum_and_difference(&p->yx);
    pair_sum_and_difference(&p->zt);
    edwards_complete(p);
}

RK_NOINLINE static void edwards_double(edwards *p) {
    pair twice_z;
    pair_square(&p->yx, &p->yx);
    EACH_VECTOR(j) twice_z.limbs[j] = 2 * firsts(p->zt.limbs[j], p->zt.limbs[j]);
    pair_mul(&p->zt, &p->zt, &twice_z); /* (2ZZ, E), since E = 2XY = 2ZT */
    pair_sum_and_difference(&p->yx);    /* (H, G) = (YY + XX, YY - XX) */
    EACH_VECTOR(j) {
        lanes hg = p->yx.limbs[j], ze = p->zt.limbs[j];
        p->yx.limbs[j] = first_and_second(hg, ze);
        p->zt.limbs[j] = first_and_second(swapped(hg), swapped(ze) - hg); /* F = 2ZZ - G */
    }
    edwards_complete(p);
}

RK_INLINE void edwards_limbs(fraction out[2], const edwards *p) {
    pair_to_fraction(&out[0], &p->yx);
    pair_to_fraction(&out[1], &p->zt);
}
