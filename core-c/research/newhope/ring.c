#include "ring.h"

#include "../../arith/barrett16.h"
#include "../../arith/product16.h"
#include "../../vec/hold.h"
#include "kred1024.h"

enum { N = NEWHOPE_N, Q = NEWHOPE_Q, QUARTER = NEWHOPE_KEY_BITS };

/* R = 2^16, Montgomery's factor. */
enum { R = (1 << 16) % Q, Q_INVERSE = 2 - Q, THIRD = -(Q - 1) / 3 };
_Static_assert((uint16_t)(Q * Q_INVERSE) == 1, "the inverse of q, modulo R");

RK_INLINE twiddle16 factor(int16_t value, int16_t scaled) {
    return (twiddle16){v16_with_scale(v16_hold(value), (value + Q) % Q), v16_hold(scaled)};
}

RK_INLINE v16 load_narrow(const coef32 *p) {
    return v16_narrow(v32_load(p), v32_load(p + V32_LANES));
}

/* Every input fits in 16 bits, so this takes twice as many lanes at a time as K-RED would. */
void newhope_public_value(newhope_fields *p, const newhope_poly *s, const newhope_poly *e) {
    const v16 q = v16_splat((int16_t)ct_barrier32(Q)), q_inverse = v16_hold(Q_INVERSE);
    const v16 offset = v16_hold(NEWHOPE_UNIFORM_OFFSET % Q - Q),
              one = v16_hold(BARRETT16_SCALED(1, Q));
    const twiddle16 r = factor(R, BARRETT16_SCALED(R, Q));
    const twiddle16 third = factor(THIRD, BARRETT16_SCALED(THIRD, Q));
    RK_NO_UNROLL
    for (size_t i = 0; i < N; i += V16_LANES) {
        const v16 a = v16_add(v16_reduce(v16_load(p->at + i), one, q), offset);
        const v16 a_r = v16_mul_const(a, r, q);
        const v16 product = v16_montgomery_product(a_r, load_narrow(s->at + i), q, q_inverse);
        const v16 tripled = v16_add(product, load_narrow(e->at + i));
        v16_store(p->at + i, v16_canonical(v16_mul_const(tripled, third, q), q));
    }
}

void newhope_shared_value(newhope_poly *v, const newhope_fields *peer_hat, newhope_poly *s) {
    const kred_modulus q = KRED_12289;
    RK_NO_UNROLL
    for (size_t i = 0; i < N; i += V32_LANES) {
        const v32 product = v32_mul(v32_load_widen(peer_hat->at + i), v32_load(s->at + i));
        v32_store(s->at + i, v32_kred2x(product, q));
    }
    kred1024_inverse(v->at, s->at);
}

void newhope_add_noise(newhope_poly *v, const newhope_poly *e) {
    const kred_modulus q = KRED_12289;
    RK_NO_UNROLL
    for (size_t i = 0; i < N; i += V32_LANES) {
        const v32 sum = v32_add(v32_load(v->at + i), v32_load(e->at + i));
        v32_store(v->at + i, v32_kred_canonical(sum, q));
    }
}

/* All ones where a < limit, else 0. */
RK_INLINE v32 below(v32 a, v32 limit) { return v32_shr(v32_sub(a, limit), 31); }

typedef struct {
    v32 one, q, reciprocal;
} rounding;

/* Each key bit comes from the point x = (8v + 4 * dither) / 2q in four dimensions. The nearest
 * point of the lattice is round(x) if that is less than 1 away in the 1-norm, and otherwise
 * floor(x) + (1/2, 1/2, 1/2, 1/2). The hints are its coordinates in the paper's basis. */
RK_INLINE void nearest_point(v32 hints[4], const coef32 *v, v32 dither, const rounding *k) {
    v32 halves[4], distance = v32_splat(0);
    RK_UNROLL
    for (size_t j = 0; j < 4; j++) {
        const v32 y = v32_add(v32_shl(v32_load(v + QUARTER * j), 1), dither); /* x = 2y / q */
        halves[j] = v32_shr(v32_mul(y, k->reciprocal), 28);                   /* floor(2x) */
        const v32 rounded = v32_shr(v32_add(halves[j], k->one), 1);
        distance = v32_add(distance, v32_abs(v32_sub(v32_shl(y, 1), v32_mul(rounded, k->q))));
    }
    const v32 near = below(distance, k->q), last = v32_shr(v32_sub(halves[3], near), 1);
    RK_UNROLL
    for (size_t j = 0; j < 3; j++) hints[j] = v32_sub(v32_shr(v32_sub(halves[j], near), 1), last);
    hints[3] = v32_add(v32_add(k->one, near), v32_shl(last, 1));
}

void newhope_help_rec(newhope_fields *hints, const newhope_poly *v,
                      const coef16 dither[NEWHOPE_KEY_BITS]) {
    /* floor(4y / q) = y * ceil(2^30 / q) >> 28 for 0 <= y < 2q: it errs by less than 1/q. */
    const rounding k = {v32_hold(1), v32_hold(Q), v32_hold((1 << 30) / Q + 1)};
    RK_NO_UNROLL
    for (size_t i = 0; i < QUARTER; i += V16_LANES) {
        v32 first[4], second[4];
        nearest_point(first, v->at + i, v32_load_widen(dither + i), &k);
        nearest_point(second, v->at + i + V32_LANES, v32_load_widen(dither + i + V32_LANES), &k);
        RK_UNROLL
        for (size_t j = 0; j < 4; j++)
            v16_store(hints->at + i + QUARTER * j, v16_narrow(first[j], second[j]));
    }
}

/* 1 where 8v, less the point that the hints name, is within 8q of (8q Z)^4 in the 1-norm. */
RK_INLINE v32 key_bit(const coef32 *v, const coef16 *hints, v32 q) {
    const v32 last = v32_load_widen(hints + 3 * QUARTER), half_period = v32_shl(q, 2);
    v32 distance = v32_splat(0);
    RK_UNROLL
    for (size_t j = 0; j < 4; j++) {
        const v32 point =
            j < 3 ? v32_add(v32_shl(v32_load_widen(hints + QUARTER * j), 1), last) : last;
        const v32 y = v32_sub(v32_shl(v32_load(v + QUARTER * j), 3), v32_mul(point, q));
        /* |y| <= 9q, and three folds give the distance to a multiple of 8q for |y| <= 12q. */
        const v32 folded = v32_abs(v32_sub(v32_abs(y), half_period));
        distance = v32_add(distance, v32_abs(v32_sub(folded, half_period)));
    }
    return v32_sub(v32_splat(0), below(distance, v32_shl(q, 3)));
}

void newhope_rec(coef16 bits[NEWHOPE_KEY_BITS], const newhope_poly *v,
                 const newhope_fields *hints) {
    const v32 q = v32_hold(Q);
    RK_NO_UNROLL
    for (size_t i = 0; i < QUARTER; i += V16_LANES) {
        const size_t next = i + V32_LANES;
        v16_store(bits + i, v16_narrow(key_bit(v->at + i, hints->at + i, q),
                                       key_bit(v->at + next, hints->at + next, q)));
    }
}
