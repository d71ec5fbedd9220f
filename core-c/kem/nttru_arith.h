/* NTTRU's arithmetic modulo q = 7681, in two forms with one interface. Scalar builds use improved
 * Plantard multiplication, which needs two products where the others need three. In vector lanes
 * it loses that saving, so vector builds use Barrett for constants and Montgomery for sums.
 *
 *   nttru_mul(a, w)     a * w for a public constant;  any a;  |result| <= q
 *   nttru_reduce(a)     the same with w = 1;  |result| < q
 *   nttru_reduce_sum(x) x / NTTRU_R for a sum of products;  |x| <= (4q)^2
 */
#ifndef RK_KEM_NTTRU_ARITH_H
#define RK_KEM_NTTRU_ARITH_H

#include "../arith/barrett16.h"
#include "nttru_ring.h"
#include "nttru_tables.h"

#if !defined(RK_AVX2) && !defined(RK_SIMD128) && !defined(RK_INTERVAL)
#define NTTRU_PLANTARD 1
#endif

#define NTTRU_MOD(x) (((x) % NTTRU_Q + NTTRU_Q) % NTTRU_Q)
#define NTTRU_CENTRED(x) (NTTRU_MOD((x) + NTTRU_Q / 2) - NTTRU_Q / 2)
#define NTTRU_Q_INVERSE 0x8b83e201u /* 1/q (mod 2^32) */
_Static_assert(NTTRU_Q_INVERSE *NTTRU_Q == 1, "the inverse of q");

/* A sum of products for each lane, in the order that v16_zip16 leaves. */
typedef struct {
    v32 low, high;
} nttru_sum;

/* a * b + c * d */
RK_INLINE nttru_sum nttru_products(v16 a, v16 b, v16 c, v16 d) {
    v16_zip16(&a, &c), v16_zip16(&b, &d);
    return (nttru_sum){v16_dot(a, b), v16_dot(c, d)};
}

RK_INLINE nttru_sum nttru_add_sums(nttru_sum x, nttru_sum y) {
    return (nttru_sum){v32_add(x.low, y.low), v32_add(x.high, y.high)};
}

#ifdef NTTRU_PLANTARD
#include "nttru_plantard.h"
#else
#include "../arith/montgomery16.h"

enum { NTTRU_R = NTTRU_KEY_FACTOR, NTTRU_R_INVERSE = NTTRU_KEY_FACTOR_INVERSE };

#define VALUE(w) w,
#define SCALED(w) BARRETT16_SCALED(w, NTTRU_Q),
static const int16_t nttru_roots[] RK_ALIGNED = {NTTRU_ROOTS(VALUE)};
static const int16_t nttru_scaled_roots[] RK_ALIGNED = {NTTRU_ROOTS(SCALED)};
#undef VALUE
#undef SCALED

typedef twiddle16 nttru_twiddle;

/* The constant w, declared to carry the factor `scale`. */
#define NTTRU_CONSTANT(w, scale)                                                \
    ((twiddle16){v16_with_scale(v16_splat(NTTRU_CENTRED(w)), NTTRU_MOD(scale)), \
                 v16_splat(BARRETT16_SCALED(NTTRU_CENTRED(w), NTTRU_Q))})

RK_INLINE nttru_twiddle nttru_one_root(size_t at) {
    return (twiddle16){v16_splat(nttru_roots[at]), v16_splat(nttru_scaled_roots[at])};
}

RK_INLINE nttru_twiddle nttru_lane_roots(size_t at) {
    return (twiddle16){v16_load_const(nttru_roots + at), v16_load_const(nttru_scaled_roots + at)};
}

RK_INLINE v16 nttru_mul(v16 a, nttru_twiddle w) { return v16_mul_const(a, w, v16_splat(NTTRU_Q)); }

RK_INLINE v16 nttru_reduce(v16 a) {
    return v16_reduce(a, v16_splat(BARRETT16_SCALED(1, NTTRU_Q)), v16_splat(NTTRU_Q));
}

RK_INLINE v16 nttru_reduce_sum(nttru_sum x) {
    v32_unzip32(&x.low, &x.high);
    return v16_montgomery_pair(x.low, x.high, NTTRU_Q, (int16_t)(NTTRU_Q_INVERSE & 0xffff));
}
#endif

#endif
