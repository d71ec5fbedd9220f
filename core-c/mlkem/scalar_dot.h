/* Sums of products of spectra, one pair of coefficients at a time. */
#include "scalar_arith.h"

/* A spectrum, with the part of Algorithm 12 that does not depend on the other factor:
 * (a0 + a1 x)(b0 + b1 x) = a0 b0 + a1 (gamma b1) + (a0 b1 + a1 b0) x. */
typedef struct {
    mlkem_spectrum b, gamma_b; /* gamma_b has only its odd coefficients */
} factor;

/* Pairs 2i and 2i + 1 have gamma = zeta[64 + i] and its negative. */
static void prepare(factor *prepared, const mlkem_spectrum *b) {
    prepared->b = *b;
    RK_NO_UNROLL
    for (size_t i = 0; i < MLKEM_N / 4; i++) {
        const v32 gamma = zeta(64 + i);
        const v32 first = times(v32_load_widen(b->c + 4 * i + 1), gamma);
        const v32 second = times(v32_load_widen(b->c + 4 * i + 3), gamma);
        store(prepared->gamma_b.c + 4 * i + 1, first);
        store(prepared->gamma_b.c + 4 * i + 3, v32_sub(v32_splat(0), second));
    }
}

RK_INLINE void dot_of_length(size_t k, mlkem_spectrum *out, const mlkem_spectrum *a, size_t stride,
                             const factor *b) {
    RK_NO_UNROLL
    for (size_t i = 0; i < MLKEM_N; i += 2) {
        v32 even = v32_splat(0), odd = even;
        RK_UNROLL
        for (size_t j = 0; j < MLKEM_MAX_K; j++) {
            if (j >= k) continue;
            const coef16 *left = a[j * stride].c + i, *right = b[j].b.c + i;
            const v32 a0 = v32_load_widen(left), a1 = v32_load_widen(left + 1);
            const v32 b0 = v32_load_widen(right), b1 = v32_load_widen(right + 1);
            const v32 gamma_b1 = v32_load_widen(b[j].gamma_b.c + i + 1);
            even = v32_add(even, v32_add(v32_mul(a0, b0), v32_mul(a1, gamma_b1)));
            odd = v32_add(odd, v32_add(v32_mul(a0, b1), v32_mul(a1, b0)));
        }
        store(out->c + i, reduce_sum(even));
        store(out->c + i + 1, reduce_sum(odd));
    }
}
