/* Exact arithmetic on integers held in doubles, for q < 2^50, with fused multiply-add. No value
 * is ever subnormal, so timing does not depend on the data. */
#ifndef RK_ARITH_FLOAT64_H
#define RK_ARITH_FLOAT64_H

#include "../vec/vec.h"

/* Adding this to a number below 2^51 in magnitude rounds it to an integer, held in the low bits. */
#define FLOAT_ROUNDER 0x1.8p52

/* The largest |r| that f64_mul_mod gives: at least q/2 + |a * b| * (2^-52 + 2^-106). */
RK_INLINE int64_t float_product_bound(int64_t a, int64_t b, int64_t q) {
    return q / 2 + ((a >> 26) + 1) * ((b >> 26) + 1) + 2;
}

#ifndef RK_INTERVAL
typedef struct {
    f64 q, reciprocal, rounder;
} f64_modulus;

/* reciprocal = 1/q, rounded. The rounder is here to stay in a register: see vec/hold.h. */
RK_INLINE f64_modulus f64_modulus_of(uint64_t q, double reciprocal) {
#ifdef VEC_JIT
    static const volatile double rounder = FLOAT_ROUNDER;
#else
    const double rounder = FLOAT_ROUNDER;
#endif
    return (f64_modulus){f64_splat((double)(int64_t)q), f64_splat(reciprocal), f64_splat(rounder)};
}

/* Whether f64_sub_mul rounds only once, as all that follows needs. If so, it recovers the 1 that
 * rounding takes from (2^27 + 1)^2. The factor comes from memory, so that no compiler, not even an
 * engine's, can work out the answer by other rules than those of the code that it emits. */
RK_INLINE bool f64_fuses(void) {
#ifdef VEC_FMA_RELAXED
    static const volatile double factor = 0x1p27 + 1;
    const f64 a = f64_splat(factor);
    double lost[V64_LANES];
    v64_store_bytes(lost, f64_as_v64(f64_sub_mul(f64_mul(a, a), a, a)));
    for (size_t i = 0; i < V64_LANES; i++)
        if (lost[i] != -1) return false;
#endif
    return true;
}

RK_INLINE f64 f64_remainder(f64 a, const f64_modulus *m) {
    const f64 quotient = f64_sub(m->rounder, f64_sub_mul(m->rounder, a, m->reciprocal));
    return f64_sub_mul(a, quotient, m->q);
}

/*   in:  |a * b| < q * 2^51 (1 - 2^-50)
 *   out: r = a * b (mod q),  |r| <= float_product_bound
 *
 * a * b = high - excess exactly. The roundings of high and of 1/q each move the quotient by a part
 * in 2^53, and its own by 1/2. high - quotient * q is an integer below 2^53, so it is exact. */
RK_INLINE f64 f64_mul_mod(f64 a, f64 b, const f64_modulus *m) {
    const f64 high = f64_mul(a, b), excess = f64_sub_mul(high, a, b);
    return f64_sub(f64_remainder(high, m), excess);
}

/* in: 0 <= a < 2^51 */
RK_INLINE f64 f64_from_integer(v64 a) {
    const f64 rounder = f64_splat(FLOAT_ROUNDER);
    return f64_sub(v64_as_f64(v64_or(a, f64_as_v64(rounder))), rounder);
}

/* in: -q <= a < q;  out: the same residue as an integer in [0, q) */
RK_INLINE v64 f64_canonical(f64 a, v64 q) {
    const f64 rounder = f64_splat(FLOAT_ROUNDER);
    const v64 integer = v64_sub_wrap(f64_as_v64(f64_add(a, rounder)), f64_as_v64(rounder));
    return v64_unless_negative(integer, v64_add_wrap(integer, q));
}
#else
typedef interval f64;
typedef struct {
    bound q;
} f64_modulus;

static inline f64_modulus f64_modulus_of(uint64_t q, double reciprocal) {
    return (void)reciprocal, (f64_modulus){(bound)q};
}
static inline bool f64_fuses(void) { return true; }

static inline f64 f64_exact(const char *operation, f64 a) {
    return interval_within(operation, a, -((bound)1 << 53), (bound)1 << 53);
}
static inline f64 f64_add(f64 a, f64 b) { return f64_exact(__func__, interval_add(a, b)); }
static inline f64 f64_sub(f64 a, f64 b) { return f64_exact(__func__, interval_sub(a, b)); }

static inline f64 f64_mul_mod(f64 a, f64 b, const f64_modulus *m) {
    const bound limit = (m->q << 51) - 2 * m->q - 1;
    const interval product = interval_within(__func__, interval_mul(a, b), -limit, limit);
    const bound most = m->q / 2 + (interval_magnitude(product) >> 52) + 2;
    return (interval){-most, most, product.scale};
}
static inline f64 f64_remainder(f64 a, const f64_modulus *m) {
    return f64_mul_mod(a, interval_exactly(1), m);
}
static inline interval f64_canonical(f64 a, interval q) {
    return (interval){0, q.lo - 1, interval_within(__func__, a, -q.lo, q.lo - 1).scale};
}
#endif

#endif
