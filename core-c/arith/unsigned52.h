/* Lazy arithmetic on 52-bit words in 64-bit lanes, for an odd q < 2^50, with R = 2^52, where the
 * target multiplies such words. Sums and folds are those of unsigned64.h. A product ignores any
 * higher bit, so each lemma demands factors below R. */
#ifndef RK_ARITH_UNSIGNED52_H
#define RK_ARITH_UNSIGNED52_H

#include "unsigned64.h"

/* Fractions have this many binary places, and u52_add_fraction's error is below 2 of the last. */
enum { FRACTION52_BITS = 48 };

#ifdef RK_INTERVAL
static inline wide u52_shoup(wide a, wide w, wide companion, wide minus_q) {
    return (void)minus_q, shoup_lemma(a, w, companion.lo, 2, 52);
}
static inline wide u52_montgomery(wide a, wide b, wide q, wide inverse) {
    return (void)q, montgomery_lemma(a, b, (uint64_t)inverse.lo, 52);
}
#elif defined(VEC_MUL52)
/* As u32_shoup. The result is below R, so the two lower halves give it once their carry is
 * masked. */
RK_INLINE wide u52_shoup(wide a, wide w, wide companion, wide minus_q) {
    const wide zero = wide_splat(0), quotient = v64_add_high52(zero, a, companion);
    const wide sum = v64_add_low52(v64_add_low52(zero, a, w), quotient, minus_q);
    return wide_and(sum, wide_splat(((uint64_t)1 << 52) - 1));
}

/* As u32_montgomery. */
RK_INLINE wide u52_montgomery(wide a, wide b, wide q, wide inverse) {
    const wide zero = wide_splat(0);
    const wide m = v64_add_low52(zero, v64_add_low52(zero, a, b), inverse);
    return wide_sub(v64_add_high52(q, a, b), v64_add_high52(zero, m, q));
}

/*   in:  y < p;  2^48 < p < R;  reciprocal = floor(R * 2^FRACTION52_BITS / p)
 *   out: sum + y / p * 2^FRACTION52_BITS, short by less than 2 and never too large */
RK_INLINE wide u52_add_fraction(wide sum, wide y, wide reciprocal) {
    return v64_add_high52(sum, y, reciprocal);
}
#endif

#endif
