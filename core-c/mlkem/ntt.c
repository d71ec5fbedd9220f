/* ML-KEM's transform: preprocess-then-NTT with one round. Even and odd coefficients stay side by
 * side, as 32-bit pairs, and go through the same 128-point transform.
 *
 * Two passes cover the seven layers. The outer one holds eight vectors, 32 coefficients apart.
 * The inner one holds four adjacent vectors; once the distance is within a vector, it interleaves
 * them two by two. Each 16 coefficients are pairs 0 to 7, and each zip moves on one row:
 *
 *     distance 8:  0 1 2 3 | 4 5 6 7
 *     distance 4:  0 4 1 5 | 2 6 3 7
 *     distance 2:  0 2 4 6 | 1 3 5 7    and a third zip restores the order. */
#include "poly.h"

#ifdef VEC_SCALAR
#include "scalar_ntt.h"
#else
enum { APART_16 = 16 / V16_LANES }; /* vectors between coefficients that are 16 apart */

/* (lo, hi) <- (lo + w hi, lo - w hi). Each result is within q of the old lo. */
RK_INLINE void forward(v16 *lo, v16 *hi, twiddle16 w, v16 q) {
    v16 t = v16_mul_const(*hi, w, q);
    *hi = v16_sub(*lo, t);
    *lo = v16_add(*lo, t);
}

/* (lo, hi) <- (lo + hi, w (lo - hi)). The sum doubles; the product is at most q. */
RK_INLINE void backward(v16 *lo, v16 *hi, twiddle16 w, v16 q) {
    v16 difference = v16_sub(*lo, *hi);
    *lo = v16_add(*lo, *hi);
    *hi = v16_mul_const(difference, w, q);
}

/* One layer over eight vectors, between those that are `gap` apart. */
#define OUTER_LAYER(butterfly, x, twiddles, gap)                                                   \
    RK_UNROLL                                                                                      \
    for (size_t j = 0; j < 8; j++)                                                                 \
        if (!(j & (gap)))                                                                          \
    butterfly(&x[j], &x[j + (gap)], MLKEM_TWIDDLE((twiddles).outer[(8 + j) / (2 * (gap)) - 1], 0), \
              q)

/* Runs the statement for x[j] and x[j + 1], with j = 0 and 2. */
#define FOR_BOTH_PAIRS(j) \
    RK_UNROLL             \
    for (size_t j = 0; j < 4; j += 2)
#define INNER_TWIDDLE(twiddles, layer, i, j) \
    MLKEM_TWIDDLE((twiddles).inner[layer], ((i) + (j) * V16_LANES) / 2)

mlkem_spectrum *mlkem_ntt(mlkem_poly *f) {
    const v16 q = v16_load_const(mlkem_tables.q);
    RK_NO_UNROLL
    for (coef16 *p = f->c; p < f->c + 32; p += V16_LANES) {
        v16 x[8];
        RK_UNROLL
        for (size_t j = 0; j < 8; j++) x[j] = v16_load(p + 32 * j);
        OUTER_LAYER(forward, x, mlkem_tables.forward, 4);
        OUTER_LAYER(forward, x, mlkem_tables.forward, 2);
        OUTER_LAYER(forward, x, mlkem_tables.forward, 1);
        RK_UNROLL
        for (size_t j = 0; j < 8; j++) v16_store(p + 32 * j, x[j]);
    }
    RK_NO_UNROLL
    for (size_t i = 0; i < MLKEM_N; i += 4 * V16_LANES) {
        v16 x[4];
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) x[j] = v16_load(f->c + i + j * V16_LANES);
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) {
            if (!(j & APART_16))
                forward(&x[j], &x[j + APART_16], INNER_TWIDDLE(mlkem_tables.forward, 0, i, j & 2),
                        q);
        }
        FOR_BOTH_PAIRS(j) v16_swap_halves(&x[j], &x[j + 1]);
        RK_UNROLL
        for (size_t layer = 1; layer < 4; layer++) {
            FOR_BOTH_PAIRS(j) {
                forward(&x[j], &x[j + 1], INNER_TWIDDLE(mlkem_tables.forward, layer, i, j), q);
                v16_zip32(&x[j], &x[j + 1]);
            }
        }
        FOR_BOTH_PAIRS(j) v16_swap_halves(&x[j], &x[j + 1]);
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) v16_store(f->c + i + j * V16_LANES, x[j]);
    }
    return (mlkem_spectrum *)f;
}

/* Sums are reduced after the second and fifth layers. The last layer carries the factor R / 128. */
void mlkem_add_inverse_ntt(mlkem_poly *sum, mlkem_spectrum *f_hat) {
    const v16 q = v16_load_const(mlkem_tables.q), one = v16_load_const(mlkem_tables.one.scaled);
    RK_NO_UNROLL
    for (size_t i = 0; i < MLKEM_N; i += 4 * V16_LANES) {
        v16 x[4];
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) x[j] = v16_load(f_hat->c + i + j * V16_LANES);
        FOR_BOTH_PAIRS(j) v16_swap_halves(&x[j], &x[j + 1]);
        RK_UNROLL
        for (size_t layer = 3; layer > 0; layer--) {
            FOR_BOTH_PAIRS(j) {
                v16_unzip32(&x[j], &x[j + 1]);
                backward(&x[j], &x[j + 1], INNER_TWIDDLE(mlkem_tables.inverse, layer, i, j), q);
                if (layer == 2) x[j] = v16_reduce(x[j], one, q);
            }
        }
        FOR_BOTH_PAIRS(j) v16_swap_halves(&x[j], &x[j + 1]);
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) {
            if (!(j & APART_16))
                backward(&x[j], &x[j + APART_16], INNER_TWIDDLE(mlkem_tables.inverse, 0, i, j & 2),
                         q);
        }
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) v16_store(f_hat->c + i + j * V16_LANES, x[j]);
    }
    RK_NO_UNROLL
    for (size_t i = 0; i < 32; i += V16_LANES) {
        v16 x[8];
        RK_UNROLL
        for (size_t j = 0; j < 8; j++) x[j] = v16_load(f_hat->c + i + 32 * j);
        OUTER_LAYER(backward, x, mlkem_tables.inverse, 1);
        /* In each 32 coefficients, the upper 16 were multiplied in the layer before, so they need
         * no reduction. */
        if (i < 16) {
            RK_UNROLL
            for (size_t j = 0; j < 8; j += 2) x[j] = v16_reduce(x[j], one, q);
        }
        OUTER_LAYER(backward, x, mlkem_tables.inverse, 2);

        twiddle16 for_sum = MLKEM_TWIDDLE(mlkem_tables.last_sum, 0);
        twiddle16 for_difference = MLKEM_TWIDDLE(mlkem_tables.last_difference, 0);
        for_sum.value = v16_with_scale(for_sum.value, MLKEM_R);
        for_difference.value = v16_with_scale(for_difference.value, MLKEM_R);
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) {
            coef16 *lo = sum->c + i + 32 * j, *hi = lo + 128;
            backward(&x[j], &x[j + 4], for_difference, q);
            v16_store(lo, v16_add(v16_load(lo), v16_mul_const(x[j], for_sum, q)));
            v16_store(hi, v16_add(v16_load(hi), x[j + 4]));
        }
    }
}
#endif
