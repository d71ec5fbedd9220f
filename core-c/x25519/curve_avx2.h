/* The curve formulas on four elements at once. x25519.c says what each function does. A number in
 * brackets is a size (limbs.h). */
#include "limbs.h"

#include X25519_FIELD

/* Chooses lanes by number. */
#define PICK(x, a, b, c, d) _mm256_permute4x64_epi64(x, (a) | (b) << 2 | (c) << 4 | (d) << 6)

/* Multiplies each lane by -1, 0 or 1. */
RK_INLINE __m256i with_signs(__m256i x, int a, int b, int c, int d) {
    return _mm256_sign_epi32(x, _mm256_setr_epi32(a, a, b, b, c, c, d, d));
}

/* (a, b, c, d) -> (a + b, a - b, c + d, c - d) */
RK_INLINE __m256i sums_and_differences(__m256i x) {
    return _mm256_add_epi32(swapped(x), with_signs(x, 1, -1, 1, -1));
}

/* (a, b, c, d) -> (a + b, a - b, c, d) */
RK_INLINE __m256i first_sum_and_difference(__m256i x) {
    return _mm256_blend_epi32(sums_and_differences(x), x, 0xf0);
}

typedef struct {
    quad points; /* (x2, z2, x3, z3) of RFC 7748 */
    multiplier a24_and_x1;
} ladder;

RK_INLINE void ladder_start(ladder *l, const uint8_t u[32]) {
    static const uint32_t a24[8] = {121666};
    multiplier_from_bytes(&l->a24_and_x1, (const uint8_t *)a24, u);
    quad_from_bytes(&l->points, ONE, ZERO, u, ONE);
}

RK_INLINE void ladder_step(ladder *l, uint32_t swap) {
    __m256i exchange = _mm256_set1_epi32(-(int32_t)swap);
    __m256i repeat = _mm256_xor_si256(exchange, _mm256_setr_epi64x(0, 0, -1, -1));
    quad left, right, products, scaled;
    EACH_VECTOR(j) {
        __m256i abcd = sums_and_differences(l->points.limbs[j]);
        __m256i cdab = _mm256_permute2x128_si256(abcd, abcd, 1);
        __m256i abab = _mm256_blendv_epi8(abcd, cdab, repeat);
        left.limbs[j] = _mm256_blendv_epi8(abcd, cdab, exchange);
        right.limbs[j] = _mm256_castpd_si256(_mm256_permute_pd(_mm256_castsi256_pd(abab), 6));
    }
    quad_mul(&products, &left, &right); /* (A, B, C, D) [2] * (A, B, B, A) [2] */

    /* With E = AA - BB, S = CB + DA and T = CB - DA: right = (BB, E, S, T) [2]. */
    EACH_VECTOR(j) {
        __m256i x = products.limbs[j];
        right.limbs[j] = _mm256_add_epi32(swapped(x), with_signs(x, 0, -1, 1, -1));
    }
    quad_scale_odd_lanes(&scaled, &right, &l->a24_and_x1);

    /* left = (AA, BB + 121666 E, S, x1 T) [2] */
    EACH_VECTOR(j) {
        __m256i x = _mm256_blend_epi32(products.limbs[j], right.limbs[j], 0xf0);
        left.limbs[j] =
            _mm256_add_epi32(with_signs(x, 1, 1, 1, 0), with_signs(scaled.limbs[j], 0, 1, 0, 1));
    }
    quad_mul(&l->points, &left, &right);
}

RK_INLINE void ladder_finish(fraction *out, const ladder *l) { quad_to_fraction(out, &l->points); }

typedef quad edwards; /* (Y, X, Z, T) */

RK_NOINLINE static void edwards_start(edwards *p, const uint8_t y[32], const uint8_t x[32],
                                      const uint8_t z[32], const uint8_t t[32]) {
    quad_from_bytes(p, y, x, z, t);
}

RK_NOINLINE static void edwards_mul(edwards *out, const quad *a, const quad *b) {
    quad_mul(out, a, b);
}

/* From (H, E, G, F) [2, 2, 2, 3], the point (HG, FE, FG, HE). */
RK_INLINE void edwards_complete(edwards *p, const quad *hegf) {
    quad left, right;
    EACH_VECTOR(j) {
        left.limbs[j] = PICK(hegf->limbs[j], 0, 3, 3, 0);
        right.limbs[j] = PICK(hegf->limbs[j], 2, 1, 2, 1);
    }
    edwards_mul(p, &left, &right);
}

RK_INLINE void edwards_add(edwards *p, const uint8_t addend[96], int32_t sign) {
    quad x, factors;
    quad_from_bytes(&factors, addend, addend + 32, ONE, addend + 64);
    EACH_VECTOR(j) {
        factors.limbs[j] = with_signs(factors.limbs[j], 1, 1, 1, sign);
        x.limbs[j] = first_sum_and_difference(p->limbs[j]);
    }
    edwards_mul(&x, &x, &factors); /* [4] * [2] = (B, A, D, C) */
    EACH_VECTOR(j) x.limbs[j] = sums_and_differences(x.limbs[j]);
    edwards_complete(p, &x);
}

RK_NOINLINE static void edwards_double(edwards *p) {
    quad x;
    EACH_VECTOR(j) {
        __m256i yxzz = PICK(p->limbs[j], 0, 1, 2, 2);
        x.limbs[j] = _mm256_add_epi32(yxzz, with_signs(yxzz, 0, 0, 1, 1));
    }
    edwards_mul(&x, p, &x); /* (YY, XX, 2ZZ, E), since E = 2XY stands for 2ZT */
    EACH_VECTOR(j) {
        __m256i hgze = first_sum_and_difference(x.limbs[j]);
        __m256i g = with_signs(PICK(hgze, 1, 1, 1, 1), 0, 0, 0, 1);
        x.limbs[j] = _mm256_sub_epi32(PICK(hgze, 0, 3, 1, 2), g); /* F = 2ZZ - G */
    }
    edwards_complete(p, &x);
}

RK_INLINE void edwards_limbs(fraction out[2], const edwards *p) {
    quad ztzt;
    EACH_VECTOR(j) ztzt.limbs[j] = PICK(p->limbs[j], 2, 3, 2, 3);
    quad_to_fraction(&out[0], p);
    quad_to_fraction(&out[1], &ztzt);
}
