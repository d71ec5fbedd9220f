/* The formulas of curve_avx2.h, which must be included first, on eight elements at once. Every
 * point is held as a product (field_ifma.h). */
#include "field_ifma.h"

/* Sets of lanes, the same in both halves of a vector. */
enum { LANE_0 = 0x11, LANE_1 = 0x22, LANE_2 = 0x44, LANE_3 = 0x88 };

/* Lane numbers for `pick`, the same within each half. */
IFMA_INLINE __m512i in_halves(int a, int b, int c, int d) {
    return _mm512_setr_epi64(a, b, c, d, 4 + a, 4 + b, 4 + c, 4 + d);
}

/* A permutation within a register, whose time does not depend on the lane numbers. */
IFMA_INLINE __m512i pick(__m512i x, __m512i lanes) { return _mm512_permutexvar_epi64(lanes, x); }

/* (a, b, c, d) -> (b, a, d, c) */
IFMA_INLINE __m512i neighbours(__m512i x) { return _mm512_shuffle_epi32(x, _MM_PERM_BADC); }

/* (a, b, c, d) -> (a + b, a - b, c + d, c - d) in a set of lanes. The others keep their value.
 *
 *   in:  a product;  out: limbs below 2^62 */
IFMA_INLINE void add_and_subtract(octet *x, __mmask8 lanes) {
    EACH_VECTOR(j) {
        const __m512i limb = x->limbs[j];
        x->limbs[j] = _mm512_mask_add_epi64(limb, lanes, neighbours(limb),
                                            negated_in(LANE_1 | LANE_3, limb, j));
    }
}

/* out <- the products of two choices among the lanes of x, which may have any limbs. */
IFMA_INLINE void multiply_lanes(octet *out, octet x, __m512i left_lanes, __m512i right_lanes) {
    octet left, right;
    octet_carry(&x);
    EACH_VECTOR(j) {
        left.limbs[j] = pick(x.limbs[j], left_lanes);
        right.limbs[j] = pick(x.limbs[j], right_lanes);
    }
    octet_mul(out, &left, &right);
}

/* A ladder is (x2, z2, x3, z3) of RFC 7748, and then x1 times each of those. With the second half
 * at hand, z3 = x1 (CB - DA)^2 is a single product, so a step is two products deep and not three.
 */
IFMA_INLINE void wide_ladder_start(octet *l, const uint8_t u[32]) {
    quad halves[2];
    octet x;
    edwards_start(&halves[0], ONE, ZERO, u, ONE);
    halves[1] = halves[0];
    octet_from_quads(&x, halves);
    multiply_lanes(l, x, in_halves(0, 1, 2, 3), _mm512_setr_epi64(0, 0, 0, 0, 2, 2, 2, 2));
}

IFMA_INLINE void wide_ladder_step(octet *l, uint32_t swap) {
    /* (A, B, C, D) * (A, B, B, A), where a swap exchanges A and B with C and D. */
    const __m512i exchange = splat8(2 * swap);
    add_and_subtract(l, LANE_0 | LANE_1 | LANE_2 | LANE_3);
    multiply_lanes(l, *l, in_halves(0, 1, 2, 3) ^ exchange,
                   _mm512_setr_epi64(0, 1, 1, 0, 0, 1, 1, 0) ^ exchange);

    /* With E = AA - BB, S = CB + DA and T = CB - DA:
     * (AA, E, S, T) * (BB, AA + 121665 E, S, x1 T) */
    octet left = *l, right;
    add_and_subtract(&left, LANE_1 | LANE_2 | LANE_3);
    EACH_VECTOR(j) {
        right.limbs[j] =
            _mm512_mask_mov_epi64(left.limbs[j], LANE_0 | LANE_1, neighbours(l->limbs[j]));
    }
    octet_add_scaled(&right, &left, _mm512_setr_epi64(0, 121665, 0, 0, 0, 0, 0, 0));
    octet_carry(&left);
    EACH_VECTOR(j) right.limbs[j] = pick(right.limbs[j], _mm512_setr_epi64(0, 1, 2, 7, 0, 1, 2, 7));
    octet_mul(l, &left, &right);
}

/* Each half is an Edwards point (Y, X, Z, T). Adds a point to each, which is given as
 * ((y + x)/2, (y - x)/2, 1, d x y). If `negate` is 1, the last of those has the wrong sign. */
IFMA_INLINE void wide_edwards_add(octet *p, const octet *addends, uint32_t negate) {
    add_and_subtract(p, LANE_0 | LANE_1);
    octet_carry(p);
    octet_mul(p, p, addends); /* (B, A, D, C) */
    add_and_subtract(p, LANE_0 | LANE_1 | LANE_2 | LANE_3);
    /* From (H, E, G, F), the point (HG, FE, FG, HE). Negating C exchanges G with F. */
    const __m512i exchange = splat8(negate);
    multiply_lanes(p, *p, in_halves(0, 3, 3, 0) ^ _mm512_maskz_mov_epi64(LANE_1 | LANE_2, exchange),
                   in_halves(2, 1, 2, 1) ^ _mm512_maskz_mov_epi64(LANE_0 | LANE_2, exchange));
}

IFMA_INLINE void wide_edwards_double(octet *p) {
    multiply_lanes(p, *p, in_halves(0, 1, 2, 3), in_halves(0, 1, 2, 2)); /* (YY, XX, ZZ, ZT) */
    EACH_VECTOR(j) {
        /* (H, E, G, F) = (YY + XX, 2ZT, YY - XX, XX - YY + 2ZZ) */
        const __m512i limb = p->limbs[j], zz = pick(limb, in_halves(2, 2, 2, 2));
        const __m512i sum = plus(pick(limb, in_halves(0, 3, 0, 1)),
                                 negated_in(LANE_2 | LANE_3, pick(limb, in_halves(1, 3, 1, 0)), j));
        p->limbs[j] = _mm512_mask_add_epi64(sum, LANE_3, sum, twice(zz));
    }
    multiply_lanes(p, *p, in_halves(0, 3, 3, 0), in_halves(2, 1, 2, 1));
}
