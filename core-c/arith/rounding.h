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

#endif
