/* Products of plain residues, with no factor left over, for moduli that need not be prime or odd.
 * R is 2^32 or 2^64, as the lanes are. */
#ifndef RK_ARITH_MODULAR_H
#define RK_ARITH_MODULAR_H

#include "unsigned32.h"
#include "unsigned64.h"

/* in: q <= 2^31;  sum, w < q;  any a;  companion = floor(w * R / q);  out: sum + a * w in [0, q) */
RK_INLINE v32 u32_add_scaled(v32 sum, v32 a, v32 w, v32 companion, v32 q) {
    return u32_fold(u32_add(sum, u32_fold(u32_shoup(a, w, companion, q), q)), q);
}

/* The same, for q <= 2^62. */
RK_INLINE wide u64_add_scaled(wide sum, wide a, wide w, wide companion, wide q, wide minus_q) {
    const wide product = u64_fold(u64_shoup(a, w, companion, minus_q), u64_add(q, q));
    return u64_fold(u64_add(sum, u64_fold(product, q)), q);
}

#ifndef RK_INTERVAL
#ifdef VEC_WIDE
#define wide_below v64_below
#define wide_shl v64_shl_wrap
#define wide_shr v64_shr_unsigned
#else
#define wide_below word_below
RK_INLINE wide wide_shl(wide a, int bits) { return a << bits; }
RK_INLINE wide wide_shr(wide a, int bits) { return a >> bits; }
#endif

RK_INLINE wide wide_at(const uint8_t *p) {
    wide a;
    rk_copy(&a, p, sizeof a);
    return a;
}

RK_INLINE void set_wide(uint8_t *p, wide a) { rk_copy(p, &a, sizeof a); }

/* All ones where a < b. Flipping the top bits compares as unsigned. */
RK_INLINE v32 u32_below(v32 a, v32 b) {
    const v32 top = v32_splat(INT32_MIN);
    return v32_greater(v32_add_wrap(b, top), v32_add_wrap(a, top));
}

/* The remainder of a product, by Moller and Granlund's division of two words by one.
 *
 *   in:  R/2 < d < R;  reciprocal = floor(R^2 / d) - R;  any a;  b < d
 *   out: a * b (mod d) in [0, d)
 *
 * The quotient is estimated in fixed point, and rounded up. It is 1 too large only if the
 * remainder, which wraps, exceeds the estimate's fraction. After that correction it is at most 1
 * too small. */
RK_INLINE v32 u32_mul_mod(v32 a, v32 b, v32 d, v32 reciprocal) {
    const v32 high = v32_mul_high_unsigned(a, b), low = v32_mul_wrap(a, b);
    const v32 fraction = v32_add_wrap(v32_mul_wrap(high, reciprocal), low);
    const v32 whole = v32_add_wrap(v32_mul_high_unsigned(high, reciprocal), high);
    const v32 quotient = v32_sub_wrap(v32_add_wrap(whole, v32_splat(1)), u32_below(fraction, low));
    const v32 r = v32_sub_wrap(low, v32_mul_wrap(quotient, d));
    return u32_fold(v32_add_wrap(r, v32_and(d, u32_below(fraction, r))), d);
}

RK_INLINE wide u64_mul_mod(wide a, wide b, wide d, wide reciprocal) {
    const wide high = wide_mul_high(a, b), low = wide_mul(a, b);
    const wide fraction = u64_add(wide_mul(high, reciprocal), low);
    const wide whole = u64_add(wide_mul_high(high, reciprocal), high);
    const wide quotient = wide_sub(u64_add(whole, wide_splat(1)), wide_below(fraction, low));
    const wide r = wide_sub(low, wide_mul(quotient, d));
    return u64_sub_mod(u64_add(r, wide_and(d, wide_below(fraction, r))), d, d);
}
#endif

#endif
