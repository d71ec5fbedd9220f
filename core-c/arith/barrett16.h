/* Barrett multiplication and reduction in 16-bit lanes, for an odd q < 2^15. */
#ifndef RK_ARITH_BARRETT16_H
#define RK_ARITH_BARRETT16_H

#include "../vec/vec.h"

/* A public factor w: |value| < q/2 and scaled = round(value * 2^15 / q). */
typedef struct {
    v16 value, scaled;
} twiddle16;

/* The field `scaled`, for a value known at compile time. */
#define BARRETT16_SCALED(value, q) (((value) * 65536 + ((value) < 0 ? -(q) : (q))) / (2 * (q)))

/* The largest |r| that v16_mul_const gives for |a| <= magnitude, where
 * error = |value * 2^15 - scaled * q|, which is at most q/2. */
#define BARRETT16_BOUND(magnitude, error, q) (((q) * 16384 + (magnitude) * (error)) >> 15)

/* Multiplies each lane by the constant w.
 *
 *   in:  any a
 *   out: r = a * w (mod q),  |r| <= BARRETT16_BOUND <= q/2 + q * |a| / 2^16 <= q
 *
 * With quotient = a * scaled / 2^15 + e and |e| <= 1/2, the result is exactly
 * a * (value * 2^15 - scaled * q) / 2^15 - e * q. Both products wrap, but that difference fits
 * in a lane, so the wrapped difference is exact. */
#ifndef RK_INTERVAL
RK_INLINE v16 v16_mul_const(v16 a, twiddle16 w, v16 q) {
    v16 quotient = v16_mul_q15(a, w.scaled);
    return v16_sub_wrap(v16_mul_wrap(a, w.value), v16_mul_wrap(quotient, q));
}
#else
static inline interval barrett16_lemma(interval a, interval value, interval scaled, bound q) {
    bound error = interval_magnitude(interval_exactly(value.lo * 32768 - scaled.lo * q));
    interval_within(__func__, scaled, -INT16_MAX, INT16_MAX);
    interval_within(__func__, interval_exactly(2 * error), 0, q);
    bound most = BARRETT16_BOUND(interval_magnitude(a), error, q);
    return fit16(__func__, (interval){-most, most, scale_product(a.scale, value.scale)});
}

static inline v16 v16_mul_const(v16 a, twiddle16 w, v16 q) {
    RETURN_LANES(v16, barrett16_lemma(a.lane[i], w.value.lane[i], w.scaled.lane[i], q.lane[i].lo));
}
#endif

/* v16_mul_const by 1, without the multiplication. one = round(2^15 / q). */
RK_INLINE v16 v16_reduce(v16 a, v16 one, v16 q) {
#ifndef RK_INTERVAL
    return v16_sub_wrap(a, v16_mul_wrap(v16_mul_q15(a, one), q));
#else
    return v16_mul_const(a, (twiddle16){v16_splat(1), one}, q);
#endif
}

/* in: -q <= a < q;  out: the same residue in [0, q). As unsigned numbers, a + q is the smaller
 * exactly when a is negative. */
RK_INLINE v16 v16_canonical(v16 a, v16 q) {
#ifndef RK_INTERVAL
    return v16_min_unsigned(a, v16_add_wrap(a, q));
#else
    for (size_t i = 0; i < V16_LANES; i++)
        interval_within(__func__, a.lane[i], -q.lane[i].lo, q.lane[i].lo - 1);
    RETURN_LANES(v16, ((interval){0, q.lane[i].lo - 1, a.lane[i].scale}));
#endif
}

#endif
