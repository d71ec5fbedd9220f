/* Vectors as arrays of lanes, and the operations that only move lanes. Shared by the portable
 * and interval targets, which define coef16 and coef32 first. */
#ifndef VEC_BYTES
#define VEC_BYTES 16
#endif

/* The span of a zip. At 64 bytes it is the whole vector, as in avx512.h. */
#define HALF_BYTES (VEC_BYTES == 64 ? 64 : 16)

/* The interval build proves scalar code with -DVEC_SCALAR. */
#ifdef VEC_SCALAR
#define V16_LANES 1
#define V32_LANES 1
#define LANES_OF(bytes) 1
#else
#define LANES_OF(bytes) (VEC_BYTES / (bytes))
#endif

typedef struct {
    coef16 lane[LANES_OF(2)];
} v16;
typedef struct {
    coef32 lane[LANES_OF(4)];
} v32;
typedef struct {
    uint64_t lane[VEC_BYTES / 8];
} v64;

#define LANE_COUNT(v) (sizeof(v).lane / sizeof(v).lane[0])

/* Returns the vector whose lane i is the expression. */
#define RETURN_LANES(type, expression)                                   \
    type r;                                                              \
    for (size_t i = 0; i < LANE_COUNT(r); i++) r.lane[i] = (expression); \
    return r

static inline v16 v16_load(const coef16 *p) { RETURN_LANES(v16, p[i]); }
static inline v32 v32_load(const coef32 *p) { RETURN_LANES(v32, p[i]); }
static inline void v16_store(coef16 *p, v16 a) {
    for (size_t i = 0; i < LANE_COUNT(a); i++) p[i] = a.lane[i];
}
static inline void v32_store(coef32 *p, v32 a) {
    for (size_t i = 0; i < LANE_COUNT(a); i++) p[i] = a.lane[i];
}
/* Which of `count` constants load_repeat puts in lane i of `lanes`. */
static inline size_t repeat_index(size_t i, size_t lanes, size_t count) {
    const size_t halves = VEC_BYTES / HALF_BYTES, share = count / halves;
    return share ? i / (lanes / halves) * share + i % share : 0;
}

static inline v16 v16_swap_pairs(v16 a) { RETURN_LANES(v16, a.lane[i ^ 1]); }

/* Within each 16-byte half, in blocks of `bits` bits:
 * (a0 a1 a2 a3), (b0 b1 b2 b3) -> (a0 b0 a1 b1), (a2 b2 a3 b3). unzip is the inverse. */
#define DEFINE_ZIP(name, type, bits, forward)                              \
    static inline void name(type *a, type *b) {                            \
        const size_t half = LANE_COUNT(*a) * HALF_BYTES / VEC_BYTES;       \
        const size_t block = half * (bits) / (8 * HALF_BYTES);             \
        type *result[2] = {a, b}, old[2] = {*a, *b};                       \
        for (size_t base = 0; base < LANE_COUNT(*a); base += half) {       \
            for (size_t i = 0; i < 2 * half; i++) {                        \
                size_t side = i / block % 2, mixed = base + i % half;      \
                size_t plain = base + i / (2 * block) * block + i % block; \
                if (forward)                                               \
                    result[i / half]->lane[mixed] = old[side].lane[plain]; \
                else                                                       \
                    result[side]->lane[plain] = old[i / half].lane[mixed]; \
            }                                                              \
        }                                                                  \
    }

#define DEFINE_SWAP_HALVES(name, type)                               \
    static inline void name(type *a, type *b) {                      \
        const size_t half = LANE_COUNT(*a) * HALF_BYTES / VEC_BYTES; \
        const type old = *a;                                         \
        for (size_t i = half; i < LANE_COUNT(old); i++) {            \
            a->lane[i] = b->lane[i - half];                          \
            b->lane[i - half] = old.lane[i];                         \
        }                                                            \
    }

DEFINE_ZIP(v16_zip16, v16, 16, true)
DEFINE_ZIP(v16_zip32, v16, 32, true)
DEFINE_ZIP(v16_unzip16, v16, 16, false)
DEFINE_ZIP(v16_unzip32, v16, 32, false)
DEFINE_ZIP(v32_zip32, v32, 32, true)
DEFINE_ZIP(v32_unzip32, v32, 32, false)
DEFINE_ZIP(v64_zip64, v64, 64, true)
DEFINE_SWAP_HALVES(v16_swap_halves, v16)
DEFINE_SWAP_HALVES(v32_swap_halves, v32)
DEFINE_SWAP_HALVES(v64_swap_halves, v64)
