/* Lazy arithmetic in unsigned 64-bit words, for an odd q < 2^62, with R = 2^64: a vector of them
 * where the target has wide arithmetic, and one elsewhere. unsigned32.h has the same functions,
 * and their contracts. */
#ifndef RK_ARITH_UNSIGNED64_H
#define RK_ARITH_UNSIGNED64_H

#include "../vec/vec.h"
#include "word64.h"

#ifdef RK_INTERVAL
#include "unsigned_lemmas.h"

typedef interval wide;

static inline wide wide_splat(uint64_t x) { return interval_exactly(x); }
static inline wide u64_add(wide a, wide b) {
    return fit_unsigned(__func__, interval_add(a, b), 64);
}
static inline wide u64_offset_sub(wide a, wide b, wide offset) {
    return offset_sub_lemma(a, b, offset.lo, 64);
}
static inline wide u64_fold(wide a, wide m) { return fold_lemma(a, m.lo, 64); }
static inline wide u64_shoup(wide a, wide w, wide companion, wide minus_q) {
    return (void)minus_q, shoup_lemma(a, w, companion.lo, 4, 64);
}
static inline wide u64_montgomery(wide a, wide b, wide q, wide inverse) {
    return (void)q, montgomery_lemma(a, b, (uint64_t)inverse.lo, 64);
}
static inline wide u64_sub_mod(wide a, wide b, wide q) {
    return residue_lemma(a, b, interval_sub(a, b).scale, q.lo);
}
static inline wide u64_add_mod(wide a, wide b, wide q) {
    return residue_lemma(a, b, interval_add(a, b).scale, q.lo);
}
#else
#ifdef VEC_WIDE
typedef v64 wide;

#define wide_splat v64_splat
#define wide_sub v64_sub_wrap
#define wide_and v64_and
#define wide_mul_lower v64_mul_lower
#define wide_upper v64_upper
#define wide_dot v64_dot_wrap
#define u64_add v64_add_wrap

RK_INLINE wide wide_carry(wide a) { return v64_shr_unsigned(a, 32); }
RK_INLINE wide u64_from_signed(wide a, wide q) { return v64_unless_negative(a, u64_add(a, q)); }
RK_INLINE wide wide_mul_high(wide a, wide b) {
    const wide a1 = wide_upper(a), b1 = wide_upper(b);
    const wide first = u64_add(wide_mul_lower(a1, b), wide_carry(wide_mul_lower(a, b)));
    const wide second = u64_add(wide_mul_lower(a, b1), v64_and(first, wide_splat(UINT32_MAX)));
    return u64_add(wide_mul_lower(a1, b1), u64_add(wide_carry(first), wide_carry(second)));
}
#ifdef VEC_UNSIGNED64
#define wide_mul v64_mul_wrap
#define u64_sub_mod v64_sub_mod

RK_INLINE wide u64_fold(wide a, wide m) { return v64_min_unsigned(a, wide_sub(a, m)); }
#else
RK_INLINE wide u64_fold(wide a, wide m) { return v64_unless_negative(wide_sub(a, m), a); }
RK_INLINE wide u64_sub_mod(wide a, wide b, wide q) {
    return u64_add(wide_sub(a, b), v64_and(q, v64_below(a, b)));
}
RK_INLINE wide wide_mul(wide a, wide b) {
    const wide cross = u64_add(wide_mul_lower(wide_upper(a), b), wide_mul_lower(a, wide_upper(b)));
    return u64_add(wide_mul_lower(a, b), v64_shl_wrap(cross, 32));
}
#endif
#else
typedef uint64_t wide;

#define wide_mul_high word_mul_high
#define u64_sub_mod word_sub_mod

RK_INLINE wide wide_splat(uint64_t x) { return x; }
RK_INLINE wide wide_sub(wide a, wide b) { return a - b; }
RK_INLINE wide wide_and(wide a, wide b) { return a & b; }
RK_INLINE wide wide_mul(wide a, wide b) { return a * b; }
RK_INLINE wide wide_mul_lower(wide a, wide b) { return (wide)(uint32_t)a * (uint32_t)b; }
RK_INLINE wide wide_upper(wide a) { return a >> 32; }
RK_INLINE wide wide_carry(wide a) { return a >> 32; }
RK_INLINE wide wide_dot(wide a, wide b, wide c, wide d) { return a * b + c * d; }
RK_INLINE wide u64_add(wide a, wide b) { return a + b; }
RK_INLINE wide u64_fold(wide a, wide m) { return a - m + (m & word_negative(a - m)); }
/* in: a signed, with |a| < q;  out: a (mod q) in [0, q) */
RK_INLINE wide u64_from_signed(wide a, wide q) { return a + (q & word_negative(a)); }
#endif

/* As word_add_mod, for any q. */
RK_INLINE wide u64_add_mod(wide a, wide b, wide q) { return u64_sub_mod(a, wide_sub(q, b), q); }

RK_INLINE wide u64_offset_sub(wide a, wide b, wide offset) {
    return wide_sub(u64_add(a, offset), b);
}

/* No target has a 64-bit high product, so the quotient comes from three of its four partial
 * products, without their carries. That loses at most 2 more: the result has excess 4. */
RK_INLINE wide u64_shoup(wide a, wide w, wide companion, wide minus_q) {
    const wide a1 = wide_upper(a), c1 = wide_upper(companion);
    const wide middle =
        u64_add(wide_carry(wide_mul_lower(a1, companion)), wide_carry(wide_mul_lower(a, c1)));
    return wide_dot(a, w, u64_add(wide_mul_lower(a1, c1), middle), minus_q);
}

RK_INLINE wide u64_montgomery(wide a, wide b, wide q, wide inverse) {
    const wide m = wide_mul(wide_mul(a, b), inverse);
    return u64_offset_sub(wide_mul_high(a, b), wide_mul_high(m, q), q);
}
#endif

#endif
