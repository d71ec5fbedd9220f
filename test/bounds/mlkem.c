/* ML-KEM's arithmetic never overflows, for every key and ciphertext that a peer can send.
 * With an argument, the stored private vector is left unreduced, which must be caught. */
#include "support.h"

#include "mlkem/poly.h"

enum { Q = MLKEM_Q, REDUCED = 2 * Q / 3 };

static void fill(mlkem_poly *f, size_t count, bound lo, bound hi) {
    for (size_t i = 0; i < count; i++) interval_fill(f[i].c, MLKEM_N, lo, hi);
}

static void expect(const char *what, const mlkem_poly *f, size_t count, bound lo, bound hi) {
    for (size_t i = 0; i < count; i++) interval_expect(what, f[i].c, MLKEM_N, lo, hi, 1);
}

int main(int count, char **args) {
    static mlkem_poly a[MLKEM_MAX_K * MLKEM_MAX_K], t[MLKEM_MAX_K], s[MLKEM_MAX_K], e[MLKEM_MAX_K],
        uv[MLKEM_MAX_K + 1];
    (void)args;
    interval_modulus = Q;

    fill(s, 1, -Q, Q);
    mlkem_ntt(s);
    expect("transform", s, 1, 1 - 6 * Q, 6 * Q - 1);

    for (size_t k = 2; k <= MLKEM_MAX_K; k++) {
        fill(a, k * k, 0, Q - 1), fill(s, k, -3, 3), fill(e, k, -3, 3);
        mlkem_public_vector(k, t, a, s, e);
        expect("t", t, k, 0, Q - 1);
        expect("s", s, k, -REDUCED, REDUCED);

        fill(t, k, 0, Q - 1), fill(e, k, -3, 3), fill(uv, k + 1, -Q, Q);
        mlkem_mask(k, uv, a, t, e);
        expect("u and v", uv, k + 1, -2 * Q, 2 * Q);

        /* An imported s is any 12-bit values until its check has been reported. */
        fill(s, k, 0, 4095);
        for (size_t i = 0; i < k && count == 1; i++) mlkem_reduce(&s[i]);
        fill(uv, k + 1, 0, Q - 1);
        mlkem_unmask(k, uv, s);
        if (count > 1) continue;

        fill(s, k, -REDUCED, REDUCED), fill(uv, k + 1, 0, Q - 1);
        mlkem_unmask(k, uv, s);
        expect("w", &uv[k], 1, -2 * Q, 2 * Q);
    }

    /* mlkem_encode starts with these two steps. */
    const v16 q = v16_splat(Q);
    fill(s, 1, INT16_MIN, INT16_MAX);
    mlkem_reduce(s);
    expect("reduce", s, 1, -REDUCED, REDUCED);
    FOR_EACH_VECTOR(i) v16_store(s->c + i, v16_canonical(v16_load(s->c + i), q));
    return 0;
}
