/* The matrix and vector products of K-PKE. */
#include "poly.h"

#ifdef VEC_SCALAR
#include "scalar_dot.h"
#else
#include "../arith/montgomery16.h"

enum { Q_INVERSE = -3327 }; /* 1/q mod 2^16 */

/* A spectrum, arranged so that Algorithm 12 is two pairwise dots:
 * (a0 + a1 x)(b0 + b1 x) = (a0, a1).(b0, gamma b1) + (a0, a1).(b1, b0) x. */
typedef struct {
    mlkem_spectrum for_even, for_odd;
} factor;

static void prepare(factor *prepared, const mlkem_spectrum *b) {
    const v16 q = v16_load_const(mlkem_tables.q);
    FOR_EACH_VECTOR(i) {
        v16 pairs = v16_load(b->c + i);
        v16_store(prepared->for_even.c + i,
                  v16_mul_const(pairs, MLKEM_TWIDDLE(mlkem_tables.gamma, i), q));
        v16_store(prepared->for_odd.c + i, v16_swap_pairs(pairs));
    }
}

RK_INLINE void dot_of_length(size_t k, mlkem_spectrum *out, const mlkem_spectrum *a, size_t stride,
                             const factor *b) {
    const montgomery16 modulus = montgomery16_of(MLKEM_Q, Q_INVERSE);
    FOR_EACH_VECTOR(i) {
        v32 even = v32_splat(0), odd = even;
        RK_UNROLL
        for (size_t j = 0; j < MLKEM_MAX_K; j++) {
            if (j >= k) continue;
            v16 pairs = v16_load(a[j * stride].c + i);
            even = v32_add(even, v16_dot(pairs, v16_load(b[j].for_even.c + i)));
            odd = v32_add(odd, v16_dot(pairs, v16_load(b[j].for_odd.c + i)));
        }
        v16_store(out->c + i, v16_montgomery_reduce(even, odd, modulus));
    }
}
#endif

/* out = (a[0] b[0] + a[stride] b[1] + ...) / R, summed in 32 bits and reduced once. |out| < 2^13 */
RK_NOINLINE static void dot(size_t k, mlkem_spectrum *out, const mlkem_spectrum *a, size_t stride,
                            const factor *b) {
    if (k == 2)
        dot_of_length(2, out, a, stride, b);
    else if (k == 3)
        dot_of_length(3, out, a, stride, b);
    else
        dot_of_length(4, out, a, stride, b);
}

/* Transforms a vector in place, and prepares it as the right-hand side of `dot`. */
RK_NOINLINE static mlkem_spectrum *transform_and_prepare(size_t k, factor *prepared,
                                                         mlkem_poly *vector) {
    for (size_t j = 0; j < k; j++) prepare(&prepared[j], mlkem_ntt(&vector[j]));
    return (mlkem_spectrum *)vector;
}

RK_NOINLINE void mlkem_reduce(mlkem_spectrum *f_hat) {
    const v16 q = v16_load_const(mlkem_tables.q), one = v16_load_const(mlkem_tables.one.scaled);
    FOR_EACH_VECTOR(i) v16_store(f_hat->c + i, v16_reduce(v16_load(f_hat->c + i), one, q));
}

mlkem_spectrum *mlkem_public_vector(size_t k, mlkem_spectrum *t_hat, const mlkem_spectrum *a_hat,
                                    mlkem_poly *s, mlkem_poly *e) {
    factor prepared[MLKEM_MAX_K] RK_ALIGNED;
    mlkem_spectrum *s_hat = transform_and_prepare(k, prepared, s);
    for (size_t row = 0; row < k; row++) {
        mlkem_reduce(&s_hat[row]);
        const mlkem_spectrum *e_hat = mlkem_ntt(&e[row]);
        dot(k, &t_hat[row], &a_hat[row * k], 1, prepared);

        const v16 q = v16_load_const(mlkem_tables.q), one = v16_load_const(mlkem_tables.one.scaled);
        twiddle16 r = MLKEM_TWIDDLE(mlkem_tables.r, 0);
        r.value = v16_with_scale(r.value, MLKEM_R);
        FOR_EACH_VECTOR(i) {
            v16 sum =
                v16_add(v16_mul_const(v16_load(t_hat[row].c + i), r, q), v16_load(e_hat->c + i));
            v16_store(t_hat[row].c + i, v16_canonical(v16_reduce(sum, one, q), q));
        }
    }
    return s_hat;
}

void mlkem_mask(size_t k, mlkem_poly *uv, const mlkem_spectrum *a_hat, const mlkem_spectrum *t_hat,
                mlkem_poly *y) {
    factor prepared[MLKEM_MAX_K] RK_ALIGNED;
    /* Once y_hat is prepared, its memory is free to hold each product. */
    mlkem_spectrum *product = transform_and_prepare(k, prepared, y);
    for (size_t column = 0; column <= k; column++) {
        dot(k, product, column < k ? &a_hat[column] : t_hat, column < k ? k : 1, prepared);
        mlkem_add_inverse_ntt(&uv[column], product);
    }
}

void mlkem_unmask(size_t k, mlkem_poly *uv, const mlkem_spectrum *s_hat) {
    factor prepared[MLKEM_MAX_K] RK_ALIGNED;
    /* Once u_hat is prepared, its memory is free to hold the product. */
    mlkem_spectrum *product = transform_and_prepare(k, prepared, uv);
    dot(k, product, s_hat, 1, prepared);
    FOR_EACH_VECTOR(i) v16_store(product->c + i, v16_sub(v16_splat(0), v16_load(product->c + i)));
    mlkem_add_inverse_ntt(&uv[k], product);
}
