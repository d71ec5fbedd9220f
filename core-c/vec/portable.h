/* The vector layer in plain C: the reference for the other targets, and the source of the
 * js backend. Comparisons are arithmetic, so that no branch depends on a lane. */
#include "lanes.h"
#include "sign.h"

#define LANES16(name, expression) \
    static inline v16 v16_##name(v16 a, v16 b) { RETURN_LANES(v16, (int16_t)(expression)); }
#define LANES32(name, expression) \
    static inline v32 v32_##name(v32 a, v32 b) { RETURN_LANES(v32, (int32_t)(expression)); }
#define LANES64(name, expression) \
    static inline v64 v64_##name(v64 a, v64 b) { RETURN_LANES(v64, expression); }
#define LANE_BYTES(type)                                  \
    static inline type type##_load_bytes(const void *p) { \
        type r;                                           \
        rk_copy(&r, p, sizeof r);                         \
        return r;                                         \
    }                                                     \
    static inline void type##_store_bytes(void *p, type a) { rk_copy(p, &a, sizeof a); }

LANE_BYTES(v16)
LANE_BYTES(v32)
LANE_BYTES(v64)

/* 16-bit lanes */
static inline v16 v16_load_const(const int16_t *p) { RETURN_LANES(v16, p[i]); }
static inline v16 v16_splat(int16_t x) { RETURN_LANES(v16, x); }
LANES16(add, a.lane[i] + b.lane[i])
LANES16(sub, a.lane[i] - b.lane[i])
LANES16(mul, a.lane[i] * b.lane[i])
LANES16(add_wrap, a.lane[i] + b.lane[i])
LANES16(sub_wrap, a.lane[i] - b.lane[i])
LANES16(mul_wrap, a.lane[i] * b.lane[i])
/* The upper half of the signed product. */
LANES16(mul_high, a.lane[i] * b.lane[i] >> 16)
/* round(a * b / 2^15). Targets differ when both are -2^15, so one of them must not be. */
LANES16(mul_q15, (a.lane[i] * b.lane[i] + 0x4000) >> 15)
LANES16(min_unsigned, b.lane[i] ^ ((a.lane[i] ^ b.lane[i]) &
                                   lane_sign((uint16_t)a.lane[i] - (uint16_t)b.lane[i])))
/* All ones where a > b. */
LANES16(greater, lane_sign(b.lane[i] - a.lane[i]))
LANES16(and, a.lane[i] & b.lane[i])
LANES16(or, a.lane[i] | b.lane[i])
LANES16(xor, a.lane[i] ^ b.lane[i])
static inline v16 v16_shl(v16 a, int bits) {
    RETURN_LANES(v16, (int16_t)((uint32_t)a.lane[i] << bits));
}
static inline v16 v16_shr(v16 a, int bits) { RETURN_LANES(v16, (int16_t)(a.lane[i] >> bits)); }
static inline v16 v16_shr_unsigned(v16 a, int bits) {
    RETURN_LANES(v16, (int16_t)((uint16_t)a.lane[i] >> bits));
}
/* The even lanes of a and the odd lanes of b. */
LANES16(blend_pairs, (i % 2 ? b : a).lane[i])
/* The sum of the products of each adjacent pair. */
static inline v32 v16_dot(v16 a, v16 b) {
    RETURN_LANES(v32, (int32_t)((uint32_t)(a.lane[2 * i] * b.lane[2 * i]) +
                                (uint32_t)(a.lane[2 * i + 1] * b.lane[2 * i + 1])));
}

/* 32-bit lanes */
static inline v32 v32_load_const(const int32_t *p) { RETURN_LANES(v32, p[i]); }
static inline v32 v32_splat(int32_t x) { RETURN_LANES(v32, x); }
LANES32(add_wrap, (uint32_t)a.lane[i] + (uint32_t)b.lane[i])
LANES32(sub_wrap, (uint32_t)a.lane[i] - (uint32_t)b.lane[i])
LANES32(mul_wrap, (uint32_t)a.lane[i] * (uint32_t)b.lane[i])
LANES32(mul_high_unsigned, (uint64_t)(uint32_t)a.lane[i] * (uint32_t)b.lane[i] >> 32)
static inline v32 v32_add(v32 a, v32 b) { return v32_add_wrap(a, b); }
static inline v32 v32_sub(v32 a, v32 b) { return v32_sub_wrap(a, b); }
static inline v32 v32_mul(v32 a, v32 b) { return v32_mul_wrap(a, b); }
LANES32(min_unsigned, b.lane[i] ^ ((a.lane[i] ^ b.lane[i]) &
                                   lane_below((uint32_t)a.lane[i], (uint32_t)b.lane[i])))
LANES32(greater, lane_below(b.lane[i], a.lane[i]))
LANES32(and, a.lane[i] & b.lane[i])
LANES32(or, a.lane[i] | b.lane[i])
LANES32(xor, a.lane[i] ^ b.lane[i])
static inline v32 v32_abs(v32 a) {
    const v32 negative = v32_greater(v32_splat(0), a);
    return v32_sub_wrap(v32_xor(a, negative), negative);
}
static inline v32 v32_shl_wrap(v32 a, int bits) {
    RETURN_LANES(v32, (int32_t)((uint32_t)a.lane[i] << bits));
}
static inline v32 v32_shl(v32 a, int bits) { return v32_shl_wrap(a, bits); }
static inline v32 v32_shr(v32 a, int bits) { RETURN_LANES(v32, a.lane[i] >> bits); }
static inline v32 v32_shr_unsigned(v32 a, int bits) {
    RETURN_LANES(v32, (int32_t)((uint32_t)a.lane[i] >> bits));
}

/* 64-bit lanes */
static inline v64 v64_splat(uint64_t x) { RETURN_LANES(v64, x); }
LANES64(add_wrap, a.lane[i] + b.lane[i])
LANES64(and, a.lane[i] & b.lane[i])
LANES64(or, a.lane[i] | b.lane[i])
LANES64(xor, a.lane[i] ^ b.lane[i])
LANES64(and_not, a.lane[i] & ~b.lane[i])
static inline v64 v64_shl_wrap(v64 a, int bits) { RETURN_LANES(v64, a.lane[i] << bits); }
static inline v64 v64_shr_unsigned(v64 a, int bits) { RETURN_LANES(v64, a.lane[i] >> bits); }

/* Bytes, and moves between lanes */

/* Within each 16-byte half, byte i becomes byte indices[i], or zero where that index has its top
 * bit set. None is from 16 to 127. Indices may be secret only under VEC_REGISTERS: here they are
 * addresses. */
static inline v16 v16_shuffle_bytes(v16 a, v16 indices) {
    uint8_t from[VEC_BYTES], index[VEC_BYTES], to[VEC_BYTES];
    v16_store_bytes(from, a);
    v16_store_bytes(index, indices);
    for (size_t i = 0; i < VEC_BYTES; i++)
        to[i] = index[i] & 0x80 ? 0 : from[(i & 16) + (index[i] & 15)];
    return v16_load_bytes(to);
}

/* Each 16-byte half has its own address, stride bytes after the last. Halves are stored in order.
 */
static inline v16 v16_load_halves(const uint8_t *p, size_t stride) {
    v16 r;
    for (size_t i = 0; i < VEC_BYTES / 16; i++) rk_copy(&r.lane[8 * i], p + i * stride, 16);
    return r;
}

static inline void v16_store_halves(uint8_t *p, size_t stride, v16 a) {
    for (size_t i = 0; i < VEC_BYTES / 16; i++) rk_copy(p + i * stride, &a.lane[8 * i], 16);
}

/* A compress-store: appends the lanes of a that are below limit, and returns the new end. It may
 * write a whole vector at out. Addresses depend on the lanes, so they must be public. gather[m] is
 * the byte shuffle that moves to the front those of eight lanes whose bit is set in m. */
RK_INLINE coef16 *v16_append_below(coef16 *out, v16 a, v16 limit, const uint8_t gather[256][16]) {
    (void)gather;
    for (size_t i = 0; i < LANE_COUNT(a); i++) {
        *out = a.lane[i];
        out += a.lane[i] < limit.lane[i];
    }
    return out;
}

/* count is a power of two, at most the number of lanes. A target may read 16 bytes regardless. */
static inline v16 v16_load_repeat(const void *p, size_t count) {
    RETURN_LANES(v16, ((const coef16 *)p)[repeat_index(i, LANE_COUNT(r), count)]);
}

static inline v32 v32_load_repeat(const void *p, size_t count) {
    RETURN_LANES(v32, ((const coef32 *)p)[repeat_index(i, LANE_COUNT(r), count)]);
}

static inline v32 v32_load_widen(const coef16 *p) { RETURN_LANES(v32, p[i]); }

/* The lanes of a, then those of b. Each must fit in 16 bits. */
static inline v16 v16_narrow(v32 a, v32 b) {
    RETURN_LANES(v16, (int16_t)(i < LANE_COUNT(a) ? a.lane[i] : b.lane[i - LANE_COUNT(a)]));
}

static inline v32 v16_as_v32(v16 a) { return v32_load_bytes(&a); }
static inline v16 v32_as_v16(v32 a) { return v16_load_bytes(&a); }
static inline v64 v32_as_v64(v32 a) { return v64_load_bytes(&a); }
static inline v32 v64_as_v32(v64 a) { return v32_load_bytes(&a); }
