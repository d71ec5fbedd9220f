/* Huang et al.'s improved Plantard arithmetic, for an odd q < 2^(15 - alpha) and alpha >= 1.
 *
 * The lemma: for |x| <= (q * 2^alpha)^2 and t = x / q (mod 2^32) as a signed word,
 *
 *   r = (((t >> 16) + 2^alpha) * q) >> 16
 *
 * has r = -x / 2^32 (mod q) and |r| <= (q - 1)/2. A constant w is stored already divided by q, so
 * a product with it takes two multiplications where Montgomery's takes three. */
#ifndef RK_ARITH_PLANTARD_H
#define RK_ARITH_PLANTARD_H

#include "../vec/vec.h"

typedef struct {
    int32_t q;
    int alpha;
    uint32_t inverse; /* 1/q (mod 2^32), which is also the stored form of -1/2^32 */
} plantard_modulus;

/* The stored form of w >= 0: the centred residue of -w * 2^32, times 1/q (mod 2^32). */
#define PLANTARD_CONSTANT(w, q, inverse) \
    ((uint32_t)((q) / 2 - (((int64_t)(w) << 32) + (q) / 2) % (q)) * (uint32_t)(inverse))

/* plantard_mul: a * w (mod q) from w's stored form, for |a| <= q * 2^(2 alpha + 1). */
#ifndef RK_INTERVAL
typedef int32_t scalar32;

RK_INLINE scalar32 plantard_mul(scalar32 a, uint32_t stored, plantard_modulus p) {
    return ((((int32_t)((uint32_t)a * stored) >> 16) + (1 << p.alpha)) * p.q) >> 16;
}

/* -x / 2^32 (mod q) */
RK_INLINE scalar32 plantard_reduce(scalar32 x, plantard_modulus p) {
    return plantard_mul(x, p.inverse, p);
}

RK_INLINE v32 v32_plantard_mul(v32 a, v32 stored, plantard_modulus p) {
    const v32 high = v32_shr(v32_mul_wrap(a, stored), 16);
    return v32_shr(v32_mul_wrap(v32_add_wrap(high, v32_splat(1 << p.alpha)), v32_splat(p.q)), 16);
}
#else
typedef interval scalar32;

static inline interval plantard_lemma(interval x, plantard_modulus p) {
    const bound root = (bound)p.q << p.alpha;
    if (p.alpha < 1 || root >= 1 << 15 || (uint32_t)p.q * p.inverse != 1)
        interval_fail(__func__, "unsuitable modulus", x);
    interval_within(__func__, x, -root * root, root * root);
    return (interval){-(p.q / 2), p.q / 2, x.scale};
}

static inline interval plantard_mul(interval a, uint32_t stored, plantard_modulus p) {
    return plantard_lemma(interval_mul(a, interval_exactly((int32_t)(stored * (uint32_t)p.q))), p);
}

static inline interval plantard_reduce(interval x, plantard_modulus p) {
    x.scale = scale_product(scale_halved(x, 32), (uint64_t)p.q - 1);
    return plantard_lemma(x, p);
}

static inline v32 v32_plantard_mul(v32 a, v32 stored, plantard_modulus p) {
    for (size_t i = 0; i < V32_LANES; i++)
        a.lane[i].scale = scale_product(a.lane[i].scale, stored.lane[i].scale);
    RETURN_LANES(v32, plantard_mul(a.lane[i], (uint32_t)stored.lane[i].lo, p));
}
#endif

/* -a * b / 2^32 (mod q), for |a * b| <= (q * 2^alpha)^2. */
RK_INLINE v32 v32_plantard_product(v32 a, v32 b, plantard_modulus p) {
#ifndef RK_INTERVAL
    return v32_plantard_mul(a, v32_mul_wrap(b, v32_splat((int32_t)p.inverse)), p);
#else
    RETURN_LANES(v32, plantard_reduce(interval_mul(a.lane[i], b.lane[i]), p));
#endif
}

#endif
