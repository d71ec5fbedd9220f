/* The scalar form of arith.h: the improved Plantard arithmetic of Huang et al., with
 * alpha = 2. Every result is within (q - 1)/2. */
#include "../../arith/plantard.h"

typedef struct {
    v16 q;
} nttru_modulus;

RK_INLINE nttru_modulus nttru_modulus_of(void) { return (nttru_modulus){v16_splat(NTTRU_Q)}; }

#define NTTRU_MODULUS ((plantard_modulus){NTTRU_Q, 2, NTTRU_Q_INVERSE})
#define NTTRU_STORED(w) PLANTARD_CONSTANT(NTTRU_MOD(w), NTTRU_Q, NTTRU_Q_INVERSE)

/* A reduction divides by -2^32, and 2^16 is NTTRU_KEY_FACTOR. */
enum {
    NTTRU_R = NTTRU_MOD(-NTTRU_KEY_FACTOR * NTTRU_KEY_FACTOR),
    NTTRU_R_INVERSE = NTTRU_MOD(-NTTRU_KEY_FACTOR_INVERSE * NTTRU_KEY_FACTOR_INVERSE),
};

#define ENTRY(w) NTTRU_STORED(w),
static const uint32_t nttru_roots[] = {NTTRU_ROOTS(ENTRY)};
#undef ENTRY

/* Lane i multiplies by stored[i * step]. Only the interval build reads the scale. */
typedef struct {
    const uint32_t *stored;
    size_t step;
    uint32_t scale;
} nttru_twiddle;

#define NTTRU_CONSTANT(w, scale) \
    ((nttru_twiddle){(const uint32_t[]){NTTRU_STORED(w)}, 0, NTTRU_MOD(scale)})

RK_INLINE nttru_twiddle nttru_one_root(size_t at) {
    return (nttru_twiddle){nttru_roots + at, 0, 1};
}
RK_INLINE nttru_twiddle nttru_lane_roots(size_t at) {
    return (nttru_twiddle){nttru_roots + at, 1, 1};
}

#ifdef RK_INTERVAL
static inline coef16 nttru_lane(scalar32 x, uint32_t scale) {
    return interval_with_scale(fit16(__func__, x), scale_product(x.scale, scale));
}
#else
RK_INLINE coef16 nttru_lane(scalar32 x, RK_UNUSED uint32_t scale) { return (int16_t)x; }
#endif

static inline v16 nttru_mul(v16 a, nttru_twiddle w, const nttru_modulus *m) {
    (void)m;
    RETURN_LANES(v16,
                 nttru_lane(plantard_mul(a.lane[i], w.stored[i * w.step], NTTRU_MODULUS), w.scale));
}

static inline v16 nttru_reduce(v16 a, const nttru_modulus *m) {
    return nttru_mul(a, NTTRU_CONSTANT(1, 1), m);
}

static inline v16 nttru_reduce_sum(nttru_sum x, const nttru_modulus *m) {
    (void)m;
    RETURN_LANES(v16, nttru_lane(plantard_reduce((i & 4 ? x.high : x.low).lane[i / 8 * 4 + i % 4],
                                                 NTTRU_MODULUS),
                                 1));
}

static inline v16 nttru_product(v16 a, v16 b, const nttru_modulus *m) {
    return nttru_reduce_sum(nttru_products(a, b, v16_splat(0), v16_splat(0)), m);
}
