/* Arithmetic modulo p = 2^130 - 5 on five limbs of 26 bits. poly1305.h includes this for words and
 * for vectors, after defining LIMB as the type and LIMB_(name) as the name of an operation on it.
 */

RK_INLINE LIMB LIMB_(low_limb)(LIMB x) { return LIMB_ (and)(x, LIMB_(splat)(POLY1305_LIMB_MASK)); }

RK_INLINE LIMB LIMB_(times_five)(LIMB x) { return LIMB_(add_wrap)(x, LIMB_(shl_wrap)(x, 2)); }

/* Adds low + 2^64 * high + 2^128 * top, where top is 0 or 1. Each limb grows by less than 2^26. */
RK_INLINE void LIMB_(add_block)(LIMB h[5], LIMB low, LIMB high, uint64_t top) {
    const LIMB across = LIMB_(or)(LIMB_(shr_unsigned)(low, 52), LIMB_(shl_wrap)(high, 12));
    const LIMB last = LIMB_(or)(LIMB_(shr_unsigned)(high, 40), LIMB_(splat)(top << 24));
    h[0] = LIMB_(add_wrap)(h[0], LIMB_(low_limb)(low));
    h[1] = LIMB_(add_wrap)(h[1], LIMB_(low_limb)(LIMB_(shr_unsigned)(low, 26)));
    h[2] = LIMB_(add_wrap)(h[2], LIMB_(low_limb)(across));
    h[3] = LIMB_(add_wrap)(h[3], LIMB_(low_limb)(LIMB_(shr_unsigned)(high, 14)));
    h[4] = LIMB_(add_wrap)(h[4], last);
}

/* A factor r is nine numbers: the one at 4 + d takes limb i of h to limb i + d of the product.
 * A negative d wraps around, and 2^130 = 5 modulo p, so the first four are five times limbs 1 to 4.
 */
RK_INLINE void LIMB_(make_factor)(LIMB factor[9], const LIMB r[5]) {
    RK_UNROLL
    for (int i = 0; i < 9; i++) factor[i] = i < 4 ? LIMB_(times_five)(r[i + 1]) : r[i - 4];
}

/* Multiplies h by a factor, modulo p.
 *
 *   in:  limbs of h < 2^29, and of r < 2^26 + 2^12
 *   out: limbs of h < 2^26 + 2^12
 *
 * A column is five products below 2^29 * 5 * r, so is below 2^60. The carries go in two chains,
 * which halves their latency. The largest last one is into limb 1, and is below 5 * 2^8 + 2. */
RK_INLINE void LIMB_(multiply)(LIMB h[5], const LIMB factor[9]) {
    static const int carried[7] = {3, 0, 4, 1, 2, 0, 3};
    LIMB column[5];
    RK_UNROLL
    for (int i = 0; i < 5; i++) {
        RK_UNROLL
        for (int k = 0; k < 5; k++) {
            const LIMB product = LIMB_(mul_lower)(h[i], factor[4 + k - i]);
            column[k] = i ? LIMB_(add_wrap)(column[k], product) : product;
        }
    }
    RK_UNROLL
    for (int step = 0; step < 7; step++) {
        const int from = carried[step], to = (from + 1) % 5;
        const LIMB carry = LIMB_(shr_unsigned)(column[from], 26);
        column[from] = LIMB_(low_limb)(column[from]);
        column[to] = LIMB_(add_wrap)(column[to], to ? carry : LIMB_(times_five)(carry));
    }
    RK_UNROLL
    for (int k = 0; k < 5; k++) h[k] = column[k];
}

#undef LIMB
#undef LIMB_
