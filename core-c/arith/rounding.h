/* Exact quotients of secrets by public numbers, with no division and no overflow. R is 2^32 or
 * 2^64, as the lanes are. */
#ifndef RK_ARITH_ROUNDING_H
#define RK_ARITH_ROUNDING_H

#include "modular.h"

/*   in:  any a;  offset <= low = 2^bits - 1 < R/2
 *   out: floor((a + offset) / 2^bits)
 *
 * The whole sum could overflow, so the offset is added to a's low bits alone. */
RK_INLINE v32 u32_round_shift(v32 a, v32 offset, v32 low, int bits) {
    return u32_add(v32_shr_unsigned(a, bits),
                   v32_shr_unsigned(u32_add(v32_and(a, low), offset), bits));
}

RK_INLINE wide u64_round_shift(wide a, wide offset, wide low, int bits) {
    return u64_add(wide_shr(a, bits), wide_shr(u64_add(wide_and(a, low), offset), bits));
}

/* A product and a sum, divided by any q from 2 to R. The fractions have two words, the lower first.
 *
 *   in:  a, w, h < q;  factor = ceil(w * R^2 / q);  offset = ceil(h * R^2 / q)
 *   out: floor((a * w + h) / q)
 *
 * (a * factor + offset) / R^2 is too large by less than (a + 1) / R^2 <= 1/q. The true value is a
 * multiple of 1/q, so the two have the same floor. Each carry is a mask, and so is subtracted. */
RK_INLINE v32 u32_quotient(v32 a, const v32 factor[2], const v32 offset[2]) {
    const v32 low = u32_add(v32_mul_wrap(a, factor[0]), offset[0]);
    const v32 carry = v32_sub_wrap(v32_mul_high_unsigned(a, factor[0]), u32_below(low, offset[0]));
    const v32 middle = u32_add(v32_mul_wrap(a, factor[1]), offset[1]);
    const v32 carries =
        u32_add(u32_below(middle, offset[1]), u32_below(u32_add(middle, carry), carry));
    return v32_sub_wrap(v32_mul_high_unsigned(a, factor[1]), carries);
}

RK_INLINE wide u64_quotient(wide a, const wide factor[2], const wide offset[2]) {
    const wide low = u64_add(wide_mul(a, factor[0]), offset[0]);
    const wide carry = wide_sub(wide_mul_high(a, factor[0]), wide_below(low, offset[0]));
    const wide middle = u64_add(wide_mul(a, factor[1]), offset[1]);
    const wide carries =
        u64_add(wide_below(middle, offset[1]), wide_below(u64_add(middle, carry), carry));
    return wide_sub(wide_mul_high(a, factor[1]), carries);
}

#endif
