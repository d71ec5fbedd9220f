/* ML-KEM's arithmetic never overflows, for every key and ciphertext that a peer can send.
 * With an argument, the stored private vector is left unreduced, which must be caught. */
#include "support.h"

#include "mlkem/poly.h"

enum { Q = MLKEM_Q, REDUCED = 2 * Q / 3 };

/* The scalar form has room for any 12-bit s, so there the planted fault is a wider one. */
#ifdef VEC_SCALAR
enum { TOO_WIDE = 8191 };
#else
enum { TOO_WIDE = 4095 };
#endif

/* Both take an array of polynomials or of spectra. */
#define FILL(f, count, lo, hi) \
    for (size_t n = 0; n < (count); n++) interval_fill((f)[n].c, MLKEM_N, lo, hi)
#define EXPECT(what, f, count, lo, hi) \
    for (size_t n = 0; n < (count); n++) interval_expect(what, (f)[n].c, MLKEM_N, lo, hi, 1)

int main(int count, char **args) {
    static mlkem_spectrum a_hat[MLKEM_MAX_K * MLKEM_MAX_K], t_hat[MLKEM_MAX_K];
    static mlkem_poly s[MLKEM_MAX_K], e[MLKEM_MAX_K], y[MLKEM_MAX_K], uv[MLKEM_MAX_K + 1];
    (void)args;
    interval_modulus = Q;

    FILL(s, 1, -Q, Q);
    mlkem_spectrum *s_hat = mlkem_ntt(s);
    EXPECT("transform", s_hat, 1, 1 - 6 * Q, 6 * Q - 1);

    for (size_t k = MLKEM_MIN_K; k <= MLKEM_MAX_K; k++) {
        FILL(a_hat, k * k, 0, Q - 1);
        FILL(s, k, -3, 3);
        FILL(e, k, -3, 3);
        s_hat = mlkem_public_vector(k, t_hat, a_hat, s, e);
        EXPECT("t", t_hat, k, 0, Q - 1);
        EXPECT("s", s_hat, k, -REDUCED, REDUCED);

        /* The t of an expanded private key may have been through mlkem_reduce. */
        FILL(t_hat, k, -REDUCED, Q - 1);
        FILL(y, k, -3, 3);
        FILL(uv, k + 1, -Q, Q);
        mlkem_mask(k, uv, a_hat, t_hat, y);
        EXPECT("u and v", uv, k + 1, -2 * Q, 2 * Q);

        /* An imported s is any 12-bit values until its check has been reported. */
        FILL(s_hat, k, 0, count == 1 ? 4095 : TOO_WIDE);
        for (size_t i = 0; i < k && count == 1; i++) mlkem_reduce(&s_hat[i]);
        FILL(uv, k + 1, 0, Q - 1);
        mlkem_unmask(k, uv, s_hat);
        if (count > 1) continue;

        FILL(s_hat, k, -REDUCED, REDUCED);
        FILL(uv, k + 1, 0, Q - 1);
        mlkem_unmask(k, uv, s_hat);
        EXPECT("w", &uv[k], 1, -2 * Q, 2 * Q);
    }

    /* mlkem_encode starts with these two steps. */
    const v16 q = v16_splat(Q);
    FILL(s_hat, 1, INT16_MIN, INT16_MAX);
    mlkem_reduce(s_hat);
    EXPECT("reduce", s_hat, 1, -REDUCED, REDUCED);
    FOR_EACH_VECTOR(i) v16_store(s_hat->c + i, v16_canonical(v16_load(s_hat->c + i), q));
    return 0;
}
