/* Products modulo the Goldilocks prime q = B^2 - B + 1, where B = 2^32. As 1/B = 1 - B (mod q), a
 * step of Montgomery's reduction needs no quotient. */
#ifndef RK_ARITH_GOLDILOCKS_H
#define RK_ARITH_GOLDILOCKS_H

#include "modular.h"

#define GOLDILOCKS 0xffffffff00000001u

#ifndef RK_INTERVAL
#ifdef VEC_UNSIGNED64
/* in: a, b, c < q;  out: a + b - c (mod q) in [0, q) */
RK_INLINE wide add_sub_mod(wide a, wide b, wide c, wide q) {
    return u64_add_mod(u64_sub_mod(a, c, q), b, q);
}
#else
/* Other vectors compare as signed numbers, so unsigned ones are compared with their top bits
 * flipped. Flipping adds 2^63, so a value that is kept flipped through sums is flipped only once.
 */
#ifdef VEC_WIDE
RK_INLINE wide flip(wide a) { return v64_xor(a, wide_splat((uint64_t)1 << 63)); }
#else
RK_INLINE wide flip(wide a) { return a ^ (uint64_t)1 << 63; }
#endif
RK_INLINE wide flipped_below(wide a, wide b) { return wide_below(flip(a), flip(b)); }

RK_INLINE wide add_sub_mod(wide a, wide b, wide c, wide q) {
    const wide wrapped = wide_sub(flip(a), c), minus_b = wide_sub(flip(q), b);
    const wide rest = u64_add(wrapped, wide_and(q, flipped_below(flip(a), wrapped)));
    return u64_add(wide_sub(rest, minus_b), wide_and(q, flipped_below(rest, minus_b)));
}
#endif

/* in: any a;  out: a * B (mod q) in [0, q)
 *
 * With the digits a = a0 + a1 B, that is a0 B + a1 (B - 1), and each term is below q. */
RK_INLINE wide goldilocks_shift(wide a, wide q) {
    const wide digit = wide_splat(UINT32_MAX), lower = wide_and(a, digit);
    return u64_add_mod(u64_add(wide_mul_lower(a, digit), lower),
                       wide_mul_lower(wide_upper(a), digit), q);
}

/*   in:  any a and w;  shifted = w * B (mod q)
 *   out: a * w / B (mod q) in [0, q)
 *
 * a * w = a0 * w + a1 * shifted, which has three digits and a carry. Dividing by B moves the upper
 * ones down, as `left` + `right`, and multiplies the lowest by 1 - B. Each of these sums is a
 * product of two digits plus at most one more, so it is at most B^2 - B, which is below q. */
RK_INLINE wide goldilocks_product(wide a, wide w, wide shifted, wide q) {
    const wide digit = wide_splat(UINT32_MAX), a1 = wide_upper(a);
    const wide first = wide_mul_lower(a, w);
    const wide lowest = u64_add(wide_mul_lower(a1, shifted), wide_and(first, digit));
    const wide left = u64_add(wide_mul_lower(a, wide_upper(w)), wide_carry(first));
    const wide right = u64_add(wide_mul_lower(a1, wide_upper(shifted)), wide_carry(lowest));
    return add_sub_mod(left, right, wide_mul_lower(lowest, digit), q);
}
#else
static inline wide goldilocks_shift(wide a, wide q) {
    interval_within(__func__, q, GOLDILOCKS, GOLDILOCKS);
    fit_unsigned(__func__, a, 64);
    if (a.lo != a.hi) return (interval){0, q.lo - 1, a.scale};
    return interval_with_scale(interval_exactly((a.lo << 32) % q.lo), a.scale);
}

/* If w is a constant, this also checks that `shifted` belongs to it. */
static inline wide goldilocks_product(wide a, wide w, wide shifted, wide q) {
    const wide expected = goldilocks_shift(w, q);
    interval_within(__func__, shifted, expected.lo, expected.hi);
    fit_unsigned(__func__, a, 64);
    return (interval){0, q.lo - 1, scale_product(scale_halved(a, 32), w.scale)};
}
#endif

#endif
