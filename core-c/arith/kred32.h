/* Longa and Naehrig's reductions in signed 32-bit lanes, for q = k * 2^m + 1 with m <= 15.
 * They rest on k * 2^m = -1 (mod q), and each leaves a power of k on its result. */
#ifndef RK_ARITH_KRED32_H
#define RK_ARITH_KRED32_H

#include "../ct.h"
#include "../vec/vec.h"

typedef struct {
    int32_t k;
    int m;
    int32_t mask; /* 2^m - 1 */
} kred_modulus;

/* Call this once, outside any loop. The barriers keep the constants in registers: V8 rebuilds a
 * literal vector at every use. */
RK_INLINE kred_modulus kred_modulus_of(int32_t k, int m) {
    return (kred_modulus){(int32_t)ct_barrier32((uint32_t)k), m,
                          (int32_t)ct_barrier32((1u << m) - 1)};
}

RK_INLINE int32_t kred_q(kred_modulus q) { return (int32_t)(((uint32_t)q.k << q.m) + 1); }

/* The largest magnitudes that v32_kred and v32_kred2x give for |c| <= magnitude. */
RK_INLINE int64_t kred_bound(int64_t magnitude, kred_modulus q) {
    return (int64_t)q.k * ((1 << q.m) - 1) + (magnitude >> q.m) + 1;
}
RK_INLINE int64_t kred2x_bound(int64_t magnitude, kred_modulus q) {
    return (int64_t)q.k * q.k * ((1 << q.m) - 1) + (magnitude >> 2 * q.m) + 1;
}

/* c = low + high * 2^m with 0 <= low < 2^m. The lemma: k * low - high = k * c (mod q). */
#ifndef RK_INTERVAL
RK_INLINE v32 kred_low(v32 c, kred_modulus q) { return v32_and(c, v32_splat(q.mask)); }
RK_INLINE v32 kred_high(v32 c, kred_modulus q) { return v32_shr(c, q.m); }
#else
static inline v32 kred_low(v32 c, kred_modulus q) {
    RETURN_LANES(v32, ((interval){0, (1 << q.m) - 1, c.lane[i].scale}));
}
static inline v32 kred_high(v32 c, kred_modulus q) {
    return v32_mul(v32_shr(c, q.m), v32_with_scale(v32_splat(1), (uint64_t)q.k));
}
#endif

RK_INLINE v32 kred_times_k(v32 c, kred_modulus q) {
    return v32_mul(c, v32_with_scale(v32_splat(q.k), (uint64_t)q.k));
}

/* K-RED.  in: any c;  out: k * c (mod q), from -|c| / 2^m to q + |c| / 2^m */
RK_INLINE v32 v32_kred(v32 c, kred_modulus q) {
    return v32_sub(kred_times_k(kred_low(c, q), q), kred_high(c, q));
}

/* K-RED-2x: k^2 * c0 - k * c1 + c2, for the digits of c in base 2^m.
 *
 *   in: any c;  out: k^2 * c (mod q), from -q - |c| / 4^m to k * q + |c| / 4^m */
RK_INLINE v32 v32_kred2x(v32 c, kred_modulus q) {
#ifdef VEC_REGISTERS
    /* The same value. With c0 and c1 in the halves of a lane, one dot product gives k^2 * c0 - k *
     * c1, as k^2 < 2^15. */
    const uint32_t k = (uint32_t)q.k;
    const v16 weights = v32_as_v16(v32_splat((int32_t)(k * k - (k << 16))));
    const v16 halves = v16_blend_pairs(v32_as_v16(c), v32_as_v16(v32_shl_wrap(c, 16 - q.m)));
    const v16 digits = v16_and(halves, v16_splat((int16_t)q.mask));
    return v32_add(v16_dot(digits, weights), v32_shr(c, 2 * q.m));
#else
    v32 high = kred_high(c, q);
    v32 digits = v32_sub(kred_times_k(kred_low(c, q), q), kred_low(high, q));
    return v32_add(kred_times_k(digits, q), kred_high(high, q));
#endif
}

/* in: -q <= a < 2q, which K-RED of K-RED-2x meets;  out: the same residue in [0, q).
 * Of a - q, a and a + q, that residue is the least as an unsigned number. */
RK_INLINE v32 v32_kred_canonical(v32 a, kred_modulus modulus) {
    const int32_t q = kred_q(modulus);
#ifndef RK_INTERVAL
    v32 below = v32_sub_wrap(a, v32_splat(q)), above = v32_add_wrap(a, v32_splat(q));
    return v32_min_unsigned(a, v32_min_unsigned(below, above));
#else
    for (size_t i = 0; i < V32_LANES; i++) interval_within(__func__, a.lane[i], -q, 2 * q - 1);
    RETURN_LANES(v32, ((interval){0, q - 1, a.lane[i].scale}));
#endif
}

#endif
