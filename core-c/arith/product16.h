/* Montgomery's product of two variable vectors of 16-bit lanes, with R = 2^16 and an odd q. */
#ifndef RK_ARITH_PRODUCT16_H
#define RK_ARITH_PRODUCT16_H

#include "../vec/vec.h"

#define PRODUCT16_BOUND(a, b, q) (((a) * (b) + (q) * 32768) >> 16)

/*   in:  2 * PRODUCT16_BOUND + 1 < 2^15;  inverse = 1/q (mod R)
 *   out: r = a * b / R (mod q),  |r| <= PRODUCT16_BOUND(|a|, |b|, q)
 *
 * m * q = a * b (mod R), so the two Q15 products round alike, and their difference is exactly (a *
 * b - m * q) / 2^15. WASM has no cheaper way to get the upper half of a product. */
#ifndef RK_INTERVAL
RK_INLINE v16 v16_montgomery_product(v16 a, v16 b, v16 q, v16 inverse) {
    const v16 m = v16_mul_wrap(v16_mul_wrap(a, b), inverse);
    return v16_shr(v16_sub_wrap(v16_mul_q15(a, b), v16_mul_q15(m, q)), 1);
}
#else
static inline interval product16_lemma(interval a, interval b, bound q, bound inverse) {
    if ((uint16_t)(q * inverse) != 1) interval_fail(__func__, "wrong inverse", a);
    const bound most = PRODUCT16_BOUND(interval_magnitude(a), interval_magnitude(b), q);
    fit16(__func__, interval_exactly(2 * most + 1));
    return (interval){-most, most, scale_product(scale_halved(a, 16), b.scale)};
}

static inline v16 v16_montgomery_product(v16 a, v16 b, v16 q, v16 inverse) {
    RETURN_LANES(v16, product16_lemma(a.lane[i], b.lane[i], q.lane[i].lo, inverse.lane[i].lo));
}
#endif

#endif
