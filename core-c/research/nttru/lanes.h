/* The vector form of arith.h. Sums of products take a Montgomery reduction. So do products
 * with constants where the high multiply is cheap; elsewhere they use Barrett's method. */
#include "../../arith/montgomery16.h"

enum { NTTRU_R = NTTRU_KEY_FACTOR, NTTRU_R_INVERSE = NTTRU_KEY_FACTOR_INVERSE };

typedef struct {
    v16 q, one;
    montgomery16 montgomery;
} nttru_modulus;

/* Without the barriers, gcc turns each product with q or 1/q into shifts and sums. */
RK_INLINE nttru_modulus nttru_modulus_of(void) {
    return (nttru_modulus){
        v16_splat((int16_t)ct_barrier32(NTTRU_Q)), v16_hold(BARRETT16_SCALED(1, NTTRU_Q)),
        montgomery16_of(NTTRU_Q, (int16_t)ct_barrier32(NTTRU_Q_INVERSE & 0xffff))};
}

typedef struct {
    v16 value, companion;
} nttru_twiddle;

#ifdef VEC_MUL_HIGH16
/* The value is w * R, and its companion is that over q, modulo R. */
#define NTTRU_TWIDDLE_SCALE NTTRU_R
#define NTTRU_VALUE(w) NTTRU_CENTRED(NTTRU_MOD(w) * NTTRU_R)
#define NTTRU_COMPANION(w) (int16_t)((uint32_t)NTTRU_VALUE(w) * NTTRU_Q_INVERSE & 0xffff)

/* a * value and a * companion * q agree in their low halves, so the difference of their high
 * halves is exactly the Montgomery reduction of a * value. */
RK_INLINE v16 nttru_mul(v16 a, nttru_twiddle w, const nttru_modulus *m) {
#ifndef RK_INTERVAL
    return v16_sub_wrap(v16_mul_high(a, w.value), v16_mul_high(v16_mul_wrap(a, w.companion), m->q));
#else
    for (size_t i = 0; i < V16_LANES; i++)
        if ((w.companion.lane[i].lo * NTTRU_Q - w.value.lane[i].lo) & 0xffff)
            interval_fail(__func__, "wrong companion", w.value.lane[i]);
    RETURN_LANES(v16, montgomery16_lemma(interval_mul(a.lane[i], w.value.lane[i]), NTTRU_Q,
                                         m->montgomery.q_inverse));
#endif
}
#else
#define NTTRU_TWIDDLE_SCALE 1
#define NTTRU_VALUE(w) NTTRU_CENTRED(w)
#define NTTRU_COMPANION(w) BARRETT16_SCALED(NTTRU_VALUE(w), NTTRU_Q)

RK_INLINE v16 nttru_mul(v16 a, nttru_twiddle w, const nttru_modulus *m) {
    return v16_mul_const(a, (twiddle16){w.value, w.companion}, m->q);
}
#endif

#define VALUE(w) NTTRU_VALUE(w),
#define COMPANION(w) NTTRU_COMPANION(w),
static const int16_t nttru_values[] RK_ALIGNED = {NTTRU_ROOTS(VALUE)};
static const int16_t nttru_companions[] RK_ALIGNED = {NTTRU_ROOTS(COMPANION)};
#undef VALUE
#undef COMPANION

#define NTTRU_TWIDDLE(value, companion, scale) \
    ((nttru_twiddle){v16_with_scale(value, NTTRU_MOD((scale) * NTTRU_TWIDDLE_SCALE)), companion})
#define NTTRU_CONSTANT(w, scale) \
    NTTRU_TWIDDLE(v16_hold(NTTRU_VALUE(w)), v16_hold(NTTRU_COMPANION(w)), scale)

RK_INLINE nttru_twiddle nttru_one_root(size_t at) {
    return NTTRU_TWIDDLE(v16_splat(nttru_values[at]), v16_splat(nttru_companions[at]), 1);
}

RK_INLINE nttru_twiddle nttru_lane_roots(size_t at) {
    return NTTRU_TWIDDLE(v16_load_const(nttru_values + at), v16_load_const(nttru_companions + at),
                         1);
}

RK_INLINE v16 nttru_reduce(v16 a, const nttru_modulus *m) { return v16_reduce(a, m->one, m->q); }

#if defined(VEC_MUL_HIGH16) && !defined(RK_INTERVAL)
/* Both give just what v16_montgomery_reduce would, from the halves of a value, as nttru_mul does.
 */
RK_INLINE v16 reduce_halves(v16 low_over_q, v16 high, const nttru_modulus *m) {
    return v16_sub_wrap(high, v16_mul_high(low_over_q, m->q));
}

RK_INLINE v16 nttru_reduce_sum(nttru_sum x, const nttru_modulus *m) {
    v16 low = v32_as_v16(x.low), high = v32_as_v16(x.high);
    v16_unzip16(&low, &high);
    return reduce_halves(v16_mul_wrap(low, m->montgomery.inverse), high, m);
}

RK_INLINE v16 nttru_product(v16 a, v16 b, const nttru_modulus *m) {
    return reduce_halves(v16_mul_wrap(a, v16_mul_wrap(b, m->montgomery.inverse)),
                         v16_mul_high(a, b), m);
}
#else
RK_INLINE v16 nttru_reduce_sum(nttru_sum x, const nttru_modulus *m) {
    v32_unzip32(&x.low, &x.high);
    return v16_montgomery_reduce(x.low, x.high, m->montgomery);
}

RK_INLINE v16 nttru_product(v16 a, v16 b, const nttru_modulus *m) {
    return nttru_reduce_sum(nttru_products(a, b, v16_splat(0), v16_splat(0)), m);
}
#endif
