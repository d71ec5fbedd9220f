/* y / p in fixed point, for a public p between 2^29 and 2^30, with no wide product. */
#ifndef RK_ARITH_FRACTION32_H
#define RK_ARITH_FRACTION32_H

#include "../vec/vec.h"

enum {
    /* Six fractions and a half then sum to less than 2^31. */
    FRACTION_BITS = 28,
    /* Half of y's bits are dropped, which balances the two errors below. */
    FRACTION_DROPPED_BITS = 15,
    /* The dropped bits lose less than `reciprocal` < 2^14, and its own rounding loses less than
     * y / 2^15 < 2^15. */
    FRACTION_ERROR = (1 << 14) + (1 << 15),
};

/*   in:  0 <= y < p;  reciprocal = floor(2^(FRACTION_BITS + FRACTION_DROPPED_BITS) / p)
 *   out: y / p * 2^FRACTION_BITS, short by less than FRACTION_ERROR and never too large */
RK_INLINE v32 u32_fraction(v32 y, v32 reciprocal) {
    return v32_mul(v32_shr(y, FRACTION_DROPPED_BITS), reciprocal);
}

#endif
