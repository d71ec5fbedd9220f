/* The vector layer on the NEON of Armv8.0, in 64-bit mode. portable.h says what each operation
 * means. Lanes are held as unsigned, since gcc assumes that signed ones never overflow. */
#include "neon_intrinsics.h"

#define RK_NEON 1
#define VEC_BYTES 16
#define VEC_REGISTERS 1
#define VEC_WIDE 1
#define VEC_FMA 1

typedef uint16x8_t v16;
typedef uint32x4_t v32;
typedef uint64x2_t v64;

RK_INLINE int16x8_t signed16(v16 a) { return (int16x8_t)a; }
RK_INLINE int32x4_t signed32(v32 a) { return (int32x4_t)a; }

/* 16-bit lanes. Memory is read and written as bytes, which have no alignment and may alias. */
RK_INLINE v16 v16_load_bytes(const void *p) { return (v16)vld1q_u8(p); }
RK_INLINE void v16_store_bytes(void *p, v16 a) { vst1q_u8(p, (uint8x16_t)a); }
RK_INLINE v16 v16_load(const coef16 *p) { return v16_load_bytes(p); }
RK_INLINE v16 v16_load_const(const int16_t *p) { return v16_load_bytes(p); }
RK_INLINE void v16_store(coef16 *p, v16 a) { v16_store_bytes(p, a); }
RK_INLINE v16 v16_splat(int16_t x) { return vdupq_n_u16((uint16_t)x); }
RK_INLINE v16 v16_add(v16 a, v16 b) { return vaddq_u16(a, b); }
RK_INLINE v16 v16_sub(v16 a, v16 b) { return vsubq_u16(a, b); }
RK_INLINE v16 v16_mul(v16 a, v16 b) { return vmulq_u16(a, b); }
RK_INLINE v16 v16_add_wrap(v16 a, v16 b) { return vaddq_u16(a, b); }
RK_INLINE v16 v16_sub_wrap(v16 a, v16 b) { return vsubq_u16(a, b); }
RK_INLINE v16 v16_mul_wrap(v16 a, v16 b) { return vmulq_u16(a, b); }
/* The full products of the first four lanes, and of the last four. */
RK_INLINE v32 first_products(v16 a, v16 b) {
    return (v32)vmull_s16(vget_low_s16(signed16(a)), vget_low_s16(signed16(b)));
}
RK_INLINE v32 last_products(v16 a, v16 b) { return (v32)vmull_high_s16(signed16(a), signed16(b)); }
RK_INLINE v16 v16_mul_high(v16 a, v16 b) {
    return vuzp2q_u16((v16)first_products(a, b), (v16)last_products(a, b));
}
RK_INLINE v16 v16_mul_q15(v16 a, v16 b) { return (v16)vqrdmulhq_s16(signed16(a), signed16(b)); }
RK_INLINE v16 v16_min_unsigned(v16 a, v16 b) { return vminq_u16(a, b); }
RK_INLINE v16 v16_greater(v16 a, v16 b) { return vcgtq_s16(signed16(a), signed16(b)); }
RK_INLINE v16 v16_and(v16 a, v16 b) { return vandq_u16(a, b); }
RK_INLINE v16 v16_or(v16 a, v16 b) { return vorrq_u16(a, b); }
RK_INLINE v16 v16_xor(v16 a, v16 b) { return veorq_u16(a, b); }
/* The intrinsics for shifts take only a literal count, and the operators take any. */
RK_INLINE v16 v16_shl(v16 a, int bits) { return a << bits; }
RK_INLINE v16 v16_shr(v16 a, int bits) { return (v16)(signed16(a) >> bits); }
RK_INLINE v16 v16_shr_unsigned(v16 a, int bits) { return a >> bits; }
RK_INLINE v16 v16_blend_pairs(v16 a, v16 b) { return vbslq_u16((v16)vdupq_n_u32(0xffff), a, b); }
RK_INLINE v32 v16_dot(v16 a, v16 b) {
    return vpaddq_u32(first_products(a, b), last_products(a, b));
}
RK_INLINE v16 v16_swap_pairs(v16 a) { return vrev32q_u16(a); }

/* 32-bit lanes */
RK_INLINE v32 v32_load_bytes(const void *p) { return (v32)vld1q_u8(p); }
RK_INLINE void v32_store_bytes(void *p, v32 a) { vst1q_u8(p, (uint8x16_t)a); }
RK_INLINE v32 v32_load(const coef32 *p) { return v32_load_bytes(p); }
RK_INLINE v32 v32_load_const(const int32_t *p) { return v32_load_bytes(p); }
RK_INLINE void v32_store(coef32 *p, v32 a) { v32_store_bytes(p, a); }
RK_INLINE v32 v32_splat(int32_t x) { return vdupq_n_u32((uint32_t)x); }
RK_INLINE v32 v32_add(v32 a, v32 b) { return vaddq_u32(a, b); }
RK_INLINE v32 v32_sub(v32 a, v32 b) { return vsubq_u32(a, b); }
RK_INLINE v32 v32_mul(v32 a, v32 b) { return vmulq_u32(a, b); }
RK_INLINE v32 v32_add_wrap(v32 a, v32 b) { return vaddq_u32(a, b); }
RK_INLINE v32 v32_sub_wrap(v32 a, v32 b) { return vsubq_u32(a, b); }
RK_INLINE v32 v32_mul_wrap(v32 a, v32 b) { return vmulq_u32(a, b); }
RK_INLINE v32 v32_mul_high_unsigned(v32 a, v32 b) {
    return vuzp2q_u32((v32)vmull_u32(vget_low_u32(a), vget_low_u32(b)), (v32)vmull_high_u32(a, b));
}
RK_INLINE v32 v32_min_unsigned(v32 a, v32 b) { return vminq_u32(a, b); }
RK_INLINE v32 v32_abs(v32 a) { return (v32)vabsq_s32(signed32(a)); }
RK_INLINE v32 v32_greater(v32 a, v32 b) { return vcgtq_s32(signed32(a), signed32(b)); }
RK_INLINE v32 v32_and(v32 a, v32 b) { return vandq_u32(a, b); }
RK_INLINE v32 v32_or(v32 a, v32 b) { return vorrq_u32(a, b); }
RK_INLINE v32 v32_xor(v32 a, v32 b) { return veorq_u32(a, b); }
RK_INLINE v32 v32_shl(v32 a, int bits) { return a << bits; }
RK_INLINE v32 v32_shl_wrap(v32 a, int bits) { return a << bits; }
RK_INLINE v32 v32_shr(v32 a, int bits) { return (v32)(signed32(a) >> bits); }
RK_INLINE v32 v32_shr_unsigned(v32 a, int bits) { return a >> bits; }

/* 64-bit lanes */
RK_INLINE v64 v64_load_bytes(const void *p) { return (v64)vld1q_u8(p); }
RK_INLINE void v64_store_bytes(void *p, v64 a) { vst1q_u8(p, (uint8x16_t)a); }
RK_INLINE v64 v64_splat(uint64_t x) { return vdupq_n_u64(x); }
RK_INLINE v64 v64_add_wrap(v64 a, v64 b) { return vaddq_u64(a, b); }
RK_INLINE v64 v64_and(v64 a, v64 b) { return vandq_u64(a, b); }
RK_INLINE v64 v64_or(v64 a, v64 b) { return vorrq_u64(a, b); }
RK_INLINE v64 v64_xor(v64 a, v64 b) { return veorq_u64(a, b); }
RK_INLINE v64 v64_and_not(v64 a, v64 b) { return vbicq_u64(a, b); }
RK_INLINE v64 v64_shl_wrap(v64 a, int bits) { return a << bits; }
RK_INLINE v64 v64_shr_unsigned(v64 a, int bits) { return a >> bits; }

/* Bytes, and moves between lanes */
RK_INLINE v16 v16_shuffle_bytes(v16 a, v16 indices) {
    return (v16)vqtbl1q_u8((uint8x16_t)a, (uint8x16_t)indices);
}
RK_INLINE v16 v16_load_halves(const uint8_t *p, size_t stride) {
    (void)stride;
    return v16_load_bytes(p);
}
RK_INLINE void v16_store_halves(uint8_t *p, size_t stride, v16 a) {
    (void)stride;
    v16_store_bytes(p, a);
}
/* One sum across the lanes gives the mask in its lower byte, and the count in its upper. */
RK_INLINE coef16 *v16_append_below(coef16 *out, v16 a, v16 limit, const uint8_t gather[256][16]) {
    const v16 weights = {0x101, 0x102, 0x104, 0x108, 0x110, 0x120, 0x140, 0x180};
    const size_t sum = vaddvq_u16(v16_and(v16_greater(limit, a), weights));
    v16_store(out, v16_shuffle_bytes(a, v16_load_bytes(gather[sum & 0xff])));
    return out + (sum >> 8);
}
RK_INLINE v32 v32_load_repeat(const void *p, size_t count) {
    return count == 1   ? vdupq_n_u32(load_u32(p))
           : count == 2 ? (v32)v64_splat(load_u64(p))
                        : v32_load_bytes(p);
}
RK_INLINE v16 v16_load_repeat(const void *p, size_t count) {
    return count == 1 ? v16_splat(*(const coef16 *)p) : (v16)v32_load_repeat(p, count / 2);
}
RK_INLINE v32 v32_load_widen(const coef16 *p) {
    return (v32)vmovl_s16((int16x4_t)vld1_u8((const void *)p));
}
RK_INLINE v16 v16_narrow(v32 a, v32 b) { return vuzp1q_u16((v16)a, (v16)b); }
RK_INLINE v32 v16_as_v32(v16 a) { return (v32)a; }
RK_INLINE v16 v32_as_v16(v32 a) { return (v16)a; }
RK_INLINE v64 v32_as_v64(v32 a) { return (v64)a; }
RK_INLINE v32 v64_as_v32(v64 a) { return (v32)a; }

/* Defines a function from the two instructions that give its results, on lanes of `bits` bits. */
#define DEFINE_MOVE(name, type, instruction, bits)          \
    RK_INLINE void name(type *a, type *b) {                 \
        const v##bits x = (v##bits)(*a), y = (v##bits)(*b); \
        *a = (type)instruction##1q_u##bits(x, y);           \
        *b = (type)instruction##2q_u##bits(x, y);           \
    }
#define DEFINE_NOTHING(name, type)          \
    RK_INLINE void name(type *a, type *b) { \
        (void)a;                            \
        (void)b;                            \
    }

DEFINE_MOVE(v16_zip16, v16, vzip, 16)
DEFINE_MOVE(v16_zip32, v16, vzip, 32)
DEFINE_MOVE(v16_unzip16, v16, vuzp, 16)
DEFINE_MOVE(v16_unzip32, v16, vuzp, 32)
DEFINE_MOVE(v32_zip32, v32, vzip, 32)
DEFINE_MOVE(v32_unzip32, v32, vuzp, 32)
DEFINE_MOVE(v64_zip64, v64, vzip, 64)
DEFINE_NOTHING(v16_swap_halves, v16)
DEFINE_NOTHING(v32_swap_halves, v32)
DEFINE_NOTHING(v64_swap_halves, v64)

/* Arithmetic on 64-bit lanes, and on doubles. avx2.h says what each operation means. */
typedef float64x2_t f64;

RK_INLINE v64 v64_load_repeat(const void *p, size_t count) {
    return (v64)v32_load_repeat(p, 2 * count);
}
RK_INLINE v64 v64_sub_wrap(v64 a, v64 b) { return vsubq_u64(a, b); }
RK_INLINE v64 v64_mul_lower(v64 a, v64 b) { return vmull_u32(vmovn_u64(a), vmovn_u64(b)); }
/* This shift and the narrowing in v64_mul_lower become one instruction. */
RK_INLINE v64 v64_upper(v64 a) { return a >> 32; }
RK_INLINE v64 v64_dot_wrap(v64 a, v64 b, v64 c, v64 d) {
    const v32 cross = (v32)a * vrev64q_u32((v32)b) + (v32)c * vrev64q_u32((v32)d);
    return (vpaddlq_u32(cross) << 32) + v64_mul_lower(a, b) + v64_mul_lower(c, d);
}
RK_INLINE v64 v64_below(v64 a, v64 b) { return vcltq_u64(a, b); }
RK_INLINE v64 v64_unless_negative(v64 a, v64 other) {
    return vbslq_u64(vcltzq_s64((int64x2_t)a), other, a);
}
RK_INLINE f64 v64_as_f64(v64 a) { return (f64)a; }
RK_INLINE v64 f64_as_v64(f64 a) { return (v64)a; }
RK_INLINE f64 f64_splat(double x) { return vdupq_n_f64(x); }
/* These are C's operators inside, so they round one by one only under -ffp-contract=off. */
RK_INLINE f64 f64_add(f64 a, f64 b) { return vaddq_f64(a, b); }
RK_INLINE f64 f64_sub(f64 a, f64 b) { return vsubq_f64(a, b); }
RK_INLINE f64 f64_mul(f64 a, f64 b) { return vmulq_f64(a, b); }
RK_INLINE f64 f64_sub_mul(f64 c, f64 a, f64 b) { return vfmsq_f64(c, a, b); }
