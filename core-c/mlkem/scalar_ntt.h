/* The transform, one coefficient at a time: Algorithms 9 and 10 with two or three layers in each
 * pass. A product is within q/2 for any 16-bit factor, and words have 32 bits, so only what a pass
 * stores must be small. */
#include "scalar_arith.h"

/* (lo, hi) <- (lo + w hi, lo - w hi) */
RK_INLINE void forward(v32 *lo, v32 *hi, v32 w) {
    v32 t = times(*hi, w);
    *hi = v32_sub(*lo, t);
    *lo = v32_add(*lo, t);
}

/* (lo, hi) <- (lo + hi, w (hi - lo)) */
RK_INLINE void backward(v32 *lo, v32 *hi, v32 w) {
    v32 difference = v32_sub(*hi, *lo);
    *lo = v32_add(*lo, *hi);
    *hi = times(difference, w);
}

#define EACH_OF(count, j) \
    RK_UNROLL             \
    for (size_t j = 0; j < (count); j++)

/* Distances 128, 64 and 32. */
RK_NOINLINE static void forward_outer(coef16 *f) {
    RK_NO_UNROLL
    for (coef16 *p = f; p < f + 32; p++) {
        v32 x[8];
        EACH_OF(8, j) x[j] = v32_load_widen(p + 32 * j);
        EACH_OF(4, j) forward(&x[j], &x[j + 4], zeta(1));
        EACH_OF(4, j) forward(&x[j + (j & 2)], &x[j + (j & 2) + 2], zeta(2 + j / 2));
        EACH_OF(4, j) forward(&x[2 * j], &x[2 * j + 1], zeta(4 + j));
        EACH_OF(8, j) store(p + 32 * j, x[j]);
    }
}

/* Distances 2 gap and gap. The standard's counter i stands at 64 / gap for the first block. */
RK_INLINE void forward_two_layers(coef16 *f, size_t gap) {
    RK_NO_UNROLL
    for (size_t i = 64 / gap; i < 128 / gap; i++, f += 4 * gap) {
        const v32 w = zeta(i), w_lo = zeta(2 * i), w_hi = zeta(2 * i + 1);
        RK_NO_UNROLL
        for (coef16 *p = f; p < f + gap; p++) {
            v32 x[4];
            EACH_OF(4, j) x[j] = v32_load_widen(p + gap * j);
            EACH_OF(2, j) forward(&x[j], &x[j + 2], w);
            forward(&x[0], &x[1], w_lo);
            forward(&x[2], &x[3], w_hi);
            EACH_OF(4, j) store(p + gap * j, x[j]);
        }
    }
}

mlkem_spectrum *mlkem_ntt(mlkem_poly *f) {
    forward_outer(f->c);
    forward_two_layers(f->c, 8);
    forward_two_layers(f->c, 2);
    return (mlkem_spectrum *)f;
}

/* Distances gap and 2 gap, with the counter running down. One result in four is a sum of four. */
RK_INLINE void backward_two_layers(coef16 *f, size_t gap) {
    RK_NO_UNROLL
    for (size_t i = 128 / gap - 1; i >= 64 / gap; i--, f += 4 * gap) {
        const v32 w = zeta(i), w_lo = zeta(2 * i + 1), w_hi = zeta(2 * i);
        RK_NO_UNROLL
        for (coef16 *p = f; p < f + gap; p++) {
            v32 x[4];
            EACH_OF(4, j) x[j] = v32_load_widen(p + gap * j);
            backward(&x[0], &x[1], w_lo);
            backward(&x[2], &x[3], w_hi);
            EACH_OF(2, j) backward(&x[j], &x[j + 2], w);
            EACH_OF(4, j) store(p + gap * j, x[j]);
        }
    }
}

/* Distances 32, 64 and 128. The last layer carries the factor R / 128. */
RK_NOINLINE static void add_backward_outer(coef16 *sum, const coef16 *f) {
    const v32 for_sum = v32_with_scale(v32_load_const(&mlkem_tables.last_sum), MLKEM_R);
    const v32 for_difference =
        v32_with_scale(v32_load_const(&mlkem_tables.last_difference), MLKEM_R);
    RK_NO_UNROLL
    for (size_t i = 0; i < 32; i++) {
        v32 x[8];
        EACH_OF(8, j) x[j] = v32_load_widen(f + i + 32 * j);
        EACH_OF(4, j) backward(&x[2 * j], &x[2 * j + 1], zeta(7 - j));
        EACH_OF(4, j) backward(&x[j + (j & 2)], &x[j + (j & 2) + 2], zeta(3 - j / 2));
        EACH_OF(4, j) {
            coef16 *lo = sum + i + 32 * j, *hi = lo + 128;
            backward(&x[j], &x[j + 4], for_difference);
            store(lo, v32_add(v32_load_widen(lo), times(x[j], for_sum)));
            store(hi, v32_add(v32_load_widen(hi), x[j + 4]));
        }
    }
}

/* Four layers take q/2 to at most 8q, which 16 bits hold, so no sum is reduced on the way. */
void mlkem_add_inverse_ntt(mlkem_poly *sum, mlkem_spectrum *f_hat) {
    backward_two_layers(f_hat->c, 2);
    backward_two_layers(f_hat->c, 8);
    add_backward_outer(sum->c, f_hat->c);
}
