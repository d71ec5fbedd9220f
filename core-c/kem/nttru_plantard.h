/* The scalar form of nttru_arith.h: the improved Plantard arithmetic of Huang et al., with
 * alpha = 2. Every result is within (q - 1)/2. */

/* A reduction divides by -2^32, and 2^16 is NTTRU_KEY_FACTOR. */
enum {
    NTTRU_R = NTTRU_MOD(-NTTRU_KEY_FACTOR * NTTRU_KEY_FACTOR),
    NTTRU_R_INVERSE = NTTRU_MOD(-NTTRU_KEY_FACTOR_INVERSE * NTTRU_KEY_FACTOR_INVERSE),
};

#define NTTRU_STORED(w) ((uint32_t)NTTRU_CENTRED(NTTRU_MOD(w) * NTTRU_R) * NTTRU_Q_INVERSE)
#define ENTRY(w) NTTRU_STORED(w),
static const uint32_t nttru_roots[] = {NTTRU_ROOTS(ENTRY)};
#undef ENTRY

typedef struct {
    uint32_t lane[V16_LANES];
} nttru_twiddle;

static inline nttru_twiddle nttru_splat(uint32_t w) { RETURN_LANES(nttru_twiddle, w); }
#define NTTRU_CONSTANT(w, scale) nttru_splat(NTTRU_STORED(w))
static inline nttru_twiddle nttru_one_root(size_t at) { return nttru_splat(nttru_roots[at]); }
static inline nttru_twiddle nttru_lane_roots(size_t at) {
    RETURN_LANES(nttru_twiddle, nttru_roots[at + i]);
}

static inline int16_t nttru_plantard(int32_t a, uint32_t w) {
    return (int16_t)(((((int32_t)((uint32_t)a * w) >> 16) + 4) * NTTRU_Q) >> 16);
}
static inline v16 nttru_mul(v16 a, nttru_twiddle w) {
    RETURN_LANES(v16, nttru_plantard(a.lane[i], w.lane[i]));
}
static inline v16 nttru_reduce(v16 a) { return nttru_mul(a, NTTRU_CONSTANT(1, 1)); }
static inline v16 nttru_reduce_sum(nttru_sum x) {
    RETURN_LANES(v16,
                 nttru_plantard((i & 4 ? x.high : x.low).lane[i / 8 * 4 + i % 4], NTTRU_Q_INVERSE));
}
