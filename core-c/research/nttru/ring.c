#include "ring.h"

#include "ntt.h"

enum { RESIDUES = NTTRU_N / 3, RESIDUE_VECTORS = RESIDUES / V16_LANES };

/* One residue modulo X^3 - z in each lane. */
typedef struct {
    v16 c[3];
} cubic;

RK_INLINE cubic load_cubic(const nttru_poly *p, size_t i) {
    const coef16 *at = p->at + 48 * (i / 16) + i % 16;
    return (cubic){{v16_load(at), v16_load(at + 16), v16_load(at + 32)}};
}

RK_INLINE void store_cubic(nttru_poly *p, size_t i, cubic a) {
    coef16 *at = p->at + 48 * (i / 16) + i % 16;
    v16_store(at, a.c[0]);
    v16_store(at + 16, a.c[1]);
    v16_store(at + 32, a.c[2]);
}

/* The products below all come out divided by NTTRU_R. */
RK_INLINE v16 determinant(v16 a, v16 b, v16 c, v16 d, const nttru_modulus *m) {
    return nttru_reduce_sum(nttru_products(a, b, c, v16_sub(v16_splat(0), d)), m);
}

/* a * (b0, b1, b2) + addend * NTTRU_KEY_FACTOR */
RK_INLINE v16 dot(cubic a, v16 b0, v16 b1, v16 b2, v16 addend, const nttru_modulus *m) {
    const v16 factor = v16_with_scale(v16_splat(NTTRU_CENTRED(NTTRU_KEY_FACTOR)), NTTRU_KEY_FACTOR);
    return nttru_reduce_sum(nttru_add_sums(nttru_products(a.c[0], b0, a.c[1], b1),
                                           nttru_products(a.c[2], b2, addend, factor)),
                            m);
}

/* (a * b + addend * NTTRU_KEY_FACTOR) / NTTRU_R, for the residues from i on. addend may be NULL. */
RK_INLINE cubic multiply(const nttru_poly *a, const nttru_poly *b, const nttru_poly *addend,
                         size_t i, const nttru_modulus *m) {
    const nttru_twiddle z = nttru_lane_roots(NTTRU_CUBIC_ROOTS + i);
    const cubic x = load_cubic(a, i), y = load_cubic(b, i);
    const v16 zero = v16_splat(0), zy1 = nttru_mul(y.c[1], z, m), zy2 = nttru_mul(y.c[2], z, m);
    const cubic c = addend ? load_cubic(addend, i) : (cubic){{zero, zero, zero}};
    return (cubic){{dot(x, y.c[0], zy2, zy1, c.c[0], m), dot(x, y.c[1], y.c[0], zy2, c.c[1], m),
                    dot(x, y.c[2], y.c[1], y.c[0], c.c[2], m)}};
}

/* a * factor, in [0, q) */
RK_INLINE cubic scaled(cubic a, nttru_twiddle factor, const nttru_modulus *m) {
    RK_UNROLL
    for (size_t j = 0; j < 3; j++) a.c[j] = v16_canonical(nttru_mul(a.c[j], factor, m), m->q);
    return a;
}

/* x^(q-2) / R^(q-3) = R^2 / x, by the public bits of the exponent. Zero stays zero. From the lowest
 * bit up, no squaring waits for a product. */
RK_INLINE v16 reciprocal(v16 x, const nttru_modulus *m) {
    v16 power = x;
    RK_NO_UNROLL
    for (int bits = (NTTRU_Q - 2) >> 1; bits; bits >>= 1) {
        x = nttru_product(x, x, m);
        if (bits & 1) power = nttru_product(power, x, m);
    }
    return power;
}

/* The inverse of a cubic is its adjugate over its norm. Montgomery's trick inverts all the norms
 * in a lane with one exponentiation: that of their product, which is zero if any of them is.
 *
 *   in:  f_hat in [0, q)
 *   out: inverse = R^2 / f_hat;  returns those products */
RK_INLINE v16 invert(nttru_poly *inverse, const nttru_poly *f, const nttru_modulus *m) {
    v16 norms[RESIDUE_VECTORS], prefixes[RESIDUE_VECTORS];
    v16 total = v16_with_scale(v16_splat(NTTRU_R), NTTRU_R);
    RK_NO_UNROLL
    for (size_t k = 0; k < RESIDUE_VECTORS; k++) {
        const nttru_twiddle z = nttru_lane_roots(NTTRU_CUBIC_ROOTS + V16_LANES * k);
        const cubic a = load_cubic(f, V16_LANES * k);
        const v16 za1 = nttru_mul(a.c[1], z, m), za2 = nttru_mul(a.c[2], z, m);
        const cubic adjugate = {{determinant(a.c[0], a.c[0], a.c[1], za2, m),
                                 determinant(a.c[2], za2, a.c[0], a.c[1], m),
                                 determinant(a.c[1], a.c[1], a.c[0], a.c[2], m)}};
        store_cubic(inverse, V16_LANES * k, adjugate);
        norms[k] = dot(adjugate, a.c[0], za2, za1, v16_splat(0), m);
        prefixes[k] = total;
        total = nttru_product(total, norms[k], m);
    }
    v16 rest = reciprocal(total, m);
    RK_NO_UNROLL
    for (size_t k = RESIDUE_VECTORS; k-- > 0;) {
        const v16 one_over_norm = nttru_product(rest, prefixes[k], m);
        const cubic a = load_cubic(inverse, V16_LANES * k);
        rest = nttru_product(rest, norms[k], m);
        store_cubic(inverse, V16_LANES * k,
                    (cubic){{nttru_product(a.c[0], one_over_norm, m),
                             nttru_product(a.c[1], one_over_norm, m),
                             nttru_product(a.c[2], one_over_norm, m)}});
    }
    return total;
}

void nttru_make_keys(nttru_poly *f, nttru_poly *g, coef16 norms[V16_LANES]) {
    enum { TO_KEY = NTTRU_MOD(NTTRU_KEY_FACTOR * NTTRU_R_INVERSE) };
    static const int16_t one[V16_LANES] = {1};
    nttru_poly inverse;
    RK_NO_UNROLL
    for (size_t i = 0; i < NTTRU_N; i += V16_LANES)
        v16_store(f->at + i, v16_mul(v16_load(f->at + i), v16_splat(3)));
    v16_store(f->at, v16_add(v16_load(f->at), v16_load_const(one)));
    nttru_forward(f);
    nttru_forward(g);

    const nttru_modulus modulus = nttru_modulus_of(), *m = &modulus;
    const nttru_twiddle unchanged = NTTRU_CONSTANT(1, 1),
                        to_key = NTTRU_CONSTANT(3 * TO_KEY, TO_KEY);
    RK_NO_UNROLL
    for (size_t i = 0; i < RESIDUES; i += V16_LANES)
        store_cubic(f, i, scaled(load_cubic(f, i), unchanged, m));
    v16_store(norms, v16_canonical(invert(&inverse, f, m), m->q));
    RK_NO_UNROLL
    for (size_t i = 0; i < RESIDUES; i += V16_LANES)
        store_cubic(g, i, scaled(multiply(g, &inverse, NULL, i, m), to_key, m));
}

void nttru_encrypt(nttru_poly *r, nttru_poly *message, const nttru_poly *key) {
    enum { FROM_KEY = NTTRU_MOD(NTTRU_R * NTTRU_KEY_FACTOR_INVERSE) };
    nttru_forward(r);
    nttru_forward(message);

    const nttru_modulus modulus = nttru_modulus_of(), *m = &modulus;
    const nttru_twiddle from_key = NTTRU_CONSTANT(FROM_KEY, FROM_KEY);
    RK_NO_UNROLL
    for (size_t i = 0; i < RESIDUES; i += V16_LANES)
        store_cubic(r, i, scaled(multiply(r, key, message, i, m), from_key, m));
}

void nttru_decrypt(nttru_poly *c, const nttru_poly *f) {
    const nttru_modulus modulus = nttru_modulus_of(), *m = &modulus;
    const v16 offset = v16_hold(NTTRU_Q / 2 + 1);
    const v16 three = v16_hold(3), third = v16_hold(BARRETT16_SCALED(1, 3));
    RK_NO_UNROLL
    for (size_t i = 0; i < RESIDUES; i += V16_LANES) store_cubic(c, i, multiply(c, f, NULL, i, m));
    nttru_inverse(c, m);
    RK_NO_UNROLL
    for (size_t i = 0; i < NTTRU_N; i += V16_LANES) {
        v16 shifted = v16_canonical(nttru_reduce(v16_add(v16_load(c->at + i), offset), m), m->q);
        /* Barrett reduction by 3 of a value this small leaves at most 1. */
        v16_store(c->at + i, v16_reduce(v16_sub(shifted, offset), third, three));
    }
}
