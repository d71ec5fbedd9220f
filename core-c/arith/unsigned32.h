/* Lazy arithmetic in unsigned 32-bit lanes, for an odd q < 2^31, with R = 2^32. A value of
 * excess e lies in [0, e * q). */
#ifndef RK_ARITH_UNSIGNED32_H
#define RK_ARITH_UNSIGNED32_H

#include "../vec/vec.h"

#ifndef RK_INTERVAL
RK_INLINE v32 u32_add(v32 a, v32 b) { return v32_add_wrap(a, b); }

/* a + offset - b, for a multiple of q that is at least b. */
RK_INLINE v32 u32_offset_sub(v32 a, v32 b, v32 offset) {
    return v32_sub_wrap(v32_add_wrap(a, offset), b);
}

/* in: a < 2m;  out: a or a - m, below m. If a - m wraps, it is the larger. */
RK_INLINE v32 u32_fold(v32 a, v32 m) { return v32_min_unsigned(a, v32_sub_wrap(a, m)); }

/* Shoup's product.  in: any a;  w < q;  companion = floor(w * R / q);  out: a * w, of excess 2.
 * The quotient falls short of a * w / q by less than 2, so this holds for any q <= 2^31. */
RK_INLINE v32 u32_shoup(v32 a, v32 w, v32 companion, v32 q) {
    return v32_sub_wrap(v32_mul_wrap(a, w), v32_mul_wrap(v32_mul_high_unsigned(a, companion), q));
}

/* Montgomery's product.  in: inverse = 1/q (mod R);  out: a * b / R, from 0 to a * b / R + q.
 * m * q has the same lower half as a * b, so the difference of the upper halves is exact. */
RK_INLINE v32 u32_montgomery(v32 a, v32 b, v32 q, v32 inverse) {
    const v32 m = v32_mul_wrap(v32_mul_wrap(a, b), inverse);
    return u32_offset_sub(v32_mul_high_unsigned(a, b), v32_mul_high_unsigned(m, q), q);
}

/* The same, by a constant w * R (mod q) below q.  out: a * w, of excess 2 */
#define u32_montgomery_const u32_montgomery

/* For q = 65537, where 2^16 = -1: the digits of a * b in base 2^16, with alternating signs.
 *
 *   in: a * b < q * R;  out: a * b, of excess 2 */
RK_INLINE v32 u32_fermat(v32 a, v32 b, v32 q) {
    const v32 low = v32_mul_wrap(a, b);
    const v32 digits =
        u32_offset_sub(v32_and(low, v32_splat(0xffff)), v32_shr_unsigned(low, 16), q);
    return u32_add(u32_fold(digits, q), v32_mul_high_unsigned(a, b));
}
#else
#include "unsigned_lemmas.h"

/* A constant lane, which the vector layer loads as signed. */
static inline interval u32_constant(interval c) {
    return (interval){(uint32_t)c.lo, (uint32_t)c.lo, c.scale};
}

static inline v32 u32_add(v32 a, v32 b) {
    RETURN_LANES(v32, fit_unsigned(__func__, interval_add(a.lane[i], b.lane[i]), 32));
}
static inline v32 u32_offset_sub(v32 a, v32 b, v32 offset) {
    RETURN_LANES(v32, offset_sub_lemma(a.lane[i], b.lane[i], u32_constant(offset.lane[i]).lo, 32));
}
static inline v32 u32_fold(v32 a, v32 m) {
    RETURN_LANES(v32, fold_lemma(a.lane[i], u32_constant(m.lane[i]).lo, 32));
}
static inline v32 u32_shoup(v32 a, v32 w, v32 companion, v32 q) {
    (void)q;
    RETURN_LANES(v32, shoup_lemma(a.lane[i], w.lane[i], u32_constant(companion.lane[i]).lo, 2, 32));
}
static inline v32 u32_montgomery(v32 a, v32 b, v32 q, v32 inverse) {
    (void)q;
    RETURN_LANES(v32, montgomery_lemma(a.lane[i], b.lane[i], (uint32_t)inverse.lane[i].lo, 32));
}
static inline v32 u32_montgomery_const(v32 a, v32 w, v32 q, v32 inverse) {
    (void)q;
    (void)inverse;
    RETURN_LANES(v32, lazy_product_lemma(a.lane[i], w.lane[i], 2, 32));
}
static inline v32 u32_fermat(v32 a, v32 b, v32 q) {
    for (size_t i = 0; i < V32_LANES; i++) {
        interval_within(__func__, q.lane[i], 65537, 65537);
        interval_within(__func__, interval_mul(a.lane[i], b.lane[i]), 0, (65537ll << 32) - 1);
    }
    RETURN_LANES(v32,
                 ((interval){0, 2 * 65537 - 1, scale_product(a.lane[i].scale, b.lane[i].scale)}));
}
#endif

#endif
