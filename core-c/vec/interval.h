/* The vector layer over intervals: Scott's excess tracking, as a build of the shipped kernels.
 *
 * A lane holds the least and greatest value that it can take for any input, and the factor
 * (k^s, 1/R) that it still carries modulo interval_modulus. No kernel branches on its data, so
 * one run covers every input. The program under test/bounds supplies the two externs. */

typedef __int128 bound;
typedef struct {
    bound lo, hi;
    uint64_t scale; /* 0 for the constant zero, which fits every scale */
} interval;
typedef interval coef16, coef32;

extern uint64_t interval_modulus;
void interval_fail(const char *operation, const char *problem, interval value);

#include "lanes.h"

/* Only x86 has this capability, so the code that it selects is proved at x86's widths. */
#if VEC_BYTES >= 32
#define VEC_MUL_HIGH16 1
#endif

static inline interval interval_of(bound lo, bound hi) { return (interval){lo, hi, 1}; }
static inline interval interval_exactly(bound x) { return (interval){x, x, x != 0}; }
static inline bound interval_magnitude(interval a) { return -a.lo > a.hi ? -a.lo : a.hi; }

static inline uint64_t scale_product(uint64_t a, uint64_t b) {
    return (uint64_t)((unsigned __int128)a * b % interval_modulus);
}

/* The factor of a, divided by 2^bits. */
static inline uint64_t scale_halved(interval a, int bits) {
    for (int i = 0; i < bits; i++) a.scale = a.scale / 2 + a.scale % 2 * (interval_modulus / 2 + 1);
    return a.scale;
}

static inline interval interval_within(const char *operation, interval a, bound lo, bound hi) {
    if (a.lo < lo || a.hi > hi) interval_fail(operation, "out of range", a);
    return a;
}

static inline interval fit16(const char *operation, interval a) {
    return interval_within(operation, a, INT16_MIN, INT16_MAX);
}
static inline interval fit32(const char *operation, interval a) {
    return interval_within(operation, a, INT32_MIN, INT32_MAX);
}

static inline interval interval_add(interval a, interval b) {
    if (a.scale && b.scale && a.scale != b.scale) interval_fail("add", "unequal scales", a);
    return (interval){a.lo + b.lo, a.hi + b.hi, a.scale ? a.scale : b.scale};
}

static inline interval interval_sub(interval a, interval b) {
    return interval_add(a, (interval){-b.hi, -b.lo, b.scale});
}

static inline interval interval_mul(interval a, interval b) {
    const bound corners[] = {a.lo * b.hi, a.hi * b.lo, a.hi * b.hi};
    interval r = {a.lo * b.lo, a.lo * b.lo, scale_product(a.scale, b.scale)};
    for (size_t i = 0; i < 3; i++) {
        if (corners[i] < r.lo) r.lo = corners[i];
        if (corners[i] > r.hi) r.hi = corners[i];
    }
    return r;
}

static inline interval interval_shr(interval a, int bits) {
    return (interval){a.lo >> bits, a.hi >> bits, a.scale};
}
static inline interval interval_shl(interval a, int bits) {
    return interval_mul(a, interval_exactly((bound)1 << bits));
}
static inline interval interval_with_scale(interval a, uint64_t scale) {
    return (interval){a.lo, a.hi, scale};
}

static inline v16 v16_load_const(const int16_t *p) { RETURN_LANES(v16, interval_exactly(p[i])); }
static inline v16 v16_splat(int16_t x) { RETURN_LANES(v16, interval_exactly(x)); }
static inline v16 v16_with_scale(v16 a, uint64_t scale) {
    RETURN_LANES(v16, interval_with_scale(a.lane[i], scale));
}
static inline v16 v16_add(v16 a, v16 b) {
    RETURN_LANES(v16, fit16(__func__, interval_add(a.lane[i], b.lane[i])));
}
static inline v16 v16_sub(v16 a, v16 b) {
    RETURN_LANES(v16, fit16(__func__, interval_sub(a.lane[i], b.lane[i])));
}
static inline v16 v16_mul(v16 a, v16 b) {
    RETURN_LANES(v16, fit16(__func__, interval_mul(a.lane[i], b.lane[i])));
}
static inline v16 v16_shl(v16 a, int bits) {
    RETURN_LANES(v16, fit16(__func__, interval_shl(a.lane[i], bits)));
}
static inline v16 v16_shr(v16 a, int bits) { RETURN_LANES(v16, interval_shr(a.lane[i], bits)); }

static inline v32 v16_dot(v16 a, v16 b) {
    RETURN_LANES(v32,
                 fit32(__func__, interval_add(interval_mul(a.lane[2 * i], b.lane[2 * i]),
                                              interval_mul(a.lane[2 * i + 1], b.lane[2 * i + 1]))));
}

static inline v32 v32_load_const(const int32_t *p) { RETURN_LANES(v32, interval_exactly(p[i])); }
static inline v32 v32_splat(int32_t x) { RETURN_LANES(v32, interval_exactly(x)); }
static inline v32 v32_with_scale(v32 a, uint64_t scale) {
    RETURN_LANES(v32, interval_with_scale(a.lane[i], scale));
}
static inline v32 v32_add(v32 a, v32 b) {
    RETURN_LANES(v32, fit32(__func__, interval_add(a.lane[i], b.lane[i])));
}
static inline v32 v32_sub(v32 a, v32 b) {
    RETURN_LANES(v32, fit32(__func__, interval_sub(a.lane[i], b.lane[i])));
}
static inline v32 v32_mul(v32 a, v32 b) {
    RETURN_LANES(v32, fit32(__func__, interval_mul(a.lane[i], b.lane[i])));
}
static inline v32 v32_abs(v32 a) {
    RETURN_LANES(v32,
                 fit32(__func__, (interval){0, interval_magnitude(a.lane[i]), a.lane[i].scale}));
}
static inline v32 v32_shl(v32 a, int bits) {
    RETURN_LANES(v32, fit32(__func__, interval_shl(a.lane[i], bits)));
}
static inline v32 v32_shr(v32 a, int bits) { RETURN_LANES(v32, interval_shr(a.lane[i], bits)); }
static inline v16 v16_load_repeat(const void *p, size_t count) {
    RETURN_LANES(v16,
                 interval_exactly(((const int16_t *)p)[repeat_index(i, LANE_COUNT(r), count)]));
}
static inline v32 v32_load_repeat(const void *p, size_t count) {
    RETURN_LANES(v32,
                 interval_exactly(((const int32_t *)p)[repeat_index(i, LANE_COUNT(r), count)]));
}
static inline v32 v32_load_widen(const coef16 *p) { RETURN_LANES(v32, p[i]); }

static inline v16 v16_narrow(v32 a, v32 b) {
    RETURN_LANES(v16, fit16(__func__, i < LANE_COUNT(a) ? a.lane[i] : b.lane[i - LANE_COUNT(a)]));
}
