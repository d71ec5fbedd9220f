/* Montgomery reduction of 32-bit sums into 16-bit lanes, with R = 2^16 and an odd q < 2^15. */
#ifndef RK_ARITH_MONTGOMERY16_H
#define RK_ARITH_MONTGOMERY16_H

#include "../vec/hold.h"

/* The modulus, ready for a loop. q_inverse = 1/q (mod R). */
typedef struct {
    int16_t q, q_inverse;
    v32 q_and_zero;
    v16 inverse;
} montgomery16;

RK_INLINE montgomery16 montgomery16_of(int16_t q, int16_t q_inverse) {
    return (montgomery16){q, q_inverse, v32_hold(q), v16_hold(q_inverse)};
}

/* Reduces two vectors of sums and interleaves them: even[0], odd[0], even[1], odd[1], ...
 *
 *   in:  |x| < 2^31 - q * 2^15
 *   out: r = x / R (mod q),  |r| <= (|x| + q * 2^15) / R
 *
 * m = x / q (mod R) is taken as a signed lane, and a dot with (q, 0) gives m * q in full. Then
 * x - m * q is a multiple of R, so its upper half is the result and its lower half is zero. */
#ifndef RK_INTERVAL
RK_INLINE v16 v16_montgomery_reduce(v32 even, v32 odd, montgomery16 m) {
    const v16 inverse = m.inverse, q_and_zero = v32_as_v16(m.q_and_zero);
    even = v32_sub_wrap(even, v16_dot(v16_mul_wrap(v32_as_v16(even), inverse), q_and_zero));
    odd = v32_sub_wrap(odd, v16_dot(v16_mul_wrap(v32_as_v16(odd), inverse), q_and_zero));
    return v32_as_v16(v32_or(v32_shr_unsigned(even, 16), odd));
}
#else
static inline interval montgomery16_lemma(interval x, int16_t q, int16_t q_inverse) {
    if ((uint16_t)(q * q_inverse) != 1) interval_fail(__func__, "wrong inverse", x);
    interval sum = fit32(__func__, (interval){x.lo - q * 32767, x.hi + q * 32768, x.scale});
    for (int i = 0; i < 16; i++) sum.scale = scale_product(sum.scale, (uint64_t)(q + 1) / 2);
    return interval_shr(sum, 16);
}

static inline v16 v16_montgomery_reduce(v32 even, v32 odd, montgomery16 m) {
    RETURN_LANES(v16, montgomery16_lemma((i % 2 ? odd : even).lane[i / 2], m.q, m.q_inverse));
}
#endif

#endif
