/* The vector layer on WASM SIMD128. portable.h says what each operation means. */
#include <wasm_simd128.h>

#define RK_SIMD128 1
#define VEC_BYTES 16
#define VEC_REGISTERS 1
#define VEC_WIDE 1
#define VEC_FMA 1
#define VEC_FMA_RELAXED 1
#define VEC_JIT 1

typedef v128_t v16, v32, v64, f64;

/* 16-bit lanes */
RK_INLINE v16 v16_load(const coef16 *p) { return wasm_v128_load(p); }
RK_INLINE v16 v16_load_const(const int16_t *p) { return wasm_v128_load(p); }
RK_INLINE void v16_store(coef16 *p, v16 a) { wasm_v128_store(p, a); }
RK_INLINE v16 v16_load_bytes(const void *p) { return wasm_v128_load(p); }
RK_INLINE void v16_store_bytes(void *p, v16 a) { wasm_v128_store(p, a); }
RK_INLINE v16 v16_splat(int16_t x) { return wasm_i16x8_splat(x); }
RK_INLINE v16 v16_add(v16 a, v16 b) { return wasm_i16x8_add(a, b); }
RK_INLINE v16 v16_sub(v16 a, v16 b) { return wasm_i16x8_sub(a, b); }
RK_INLINE v16 v16_mul(v16 a, v16 b) { return wasm_i16x8_mul(a, b); }
RK_INLINE v16 v16_add_wrap(v16 a, v16 b) { return wasm_i16x8_add(a, b); }
RK_INLINE v16 v16_sub_wrap(v16 a, v16 b) { return wasm_i16x8_sub(a, b); }
RK_INLINE v16 v16_mul_wrap(v16 a, v16 b) { return wasm_i16x8_mul(a, b); }
RK_INLINE v16 v16_mul_high(v16 a, v16 b) {
    return wasm_i16x8_shuffle(wasm_i32x4_extmul_low_i16x8(a, b), wasm_i32x4_extmul_high_i16x8(a, b),
                              1, 3, 5, 7, 9, 11, 13, 15);
}
RK_INLINE v16 v16_mul_q15(v16 a, v16 b) { return wasm_i16x8_q15mulr_sat(a, b); }
RK_INLINE v16 v16_min_unsigned(v16 a, v16 b) { return wasm_u16x8_min(a, b); }
RK_INLINE v16 v16_greater(v16 a, v16 b) { return wasm_i16x8_gt(a, b); }
RK_INLINE v16 v16_and(v16 a, v16 b) { return wasm_v128_and(a, b); }
RK_INLINE v16 v16_or(v16 a, v16 b) { return wasm_v128_or(a, b); }
RK_INLINE v16 v16_xor(v16 a, v16 b) { return wasm_v128_xor(a, b); }
RK_INLINE v16 v16_shl(v16 a, int bits) { return wasm_i16x8_shl(a, (uint32_t)bits); }
RK_INLINE v16 v16_shr(v16 a, int bits) { return wasm_i16x8_shr(a, (uint32_t)bits); }
RK_INLINE v16 v16_shr_unsigned(v16 a, int bits) { return wasm_u16x8_shr(a, (uint32_t)bits); }
RK_INLINE v16 v16_blend_pairs(v16 a, v16 b) {
    return wasm_i16x8_shuffle(a, b, 0, 9, 2, 11, 4, 13, 6, 15);
}
RK_INLINE v32 v16_dot(v16 a, v16 b) { return wasm_i32x4_dot_i16x8(a, b); }
RK_INLINE v16 v16_swap_pairs(v16 a) {
    return wasm_v128_or(wasm_i32x4_shl(a, 16), wasm_u32x4_shr(a, 16));
}

/* 32-bit lanes */
RK_INLINE v32 v32_load(const coef32 *p) { return wasm_v128_load(p); }
RK_INLINE v32 v32_load_const(const int32_t *p) { return wasm_v128_load(p); }
RK_INLINE void v32_store(coef32 *p, v32 a) { wasm_v128_store(p, a); }
RK_INLINE v32 v32_load_bytes(const void *p) { return wasm_v128_load(p); }
RK_INLINE void v32_store_bytes(void *p, v32 a) { wasm_v128_store(p, a); }
RK_INLINE v32 v32_splat(int32_t x) { return wasm_i32x4_splat(x); }
RK_INLINE v32 v32_add(v32 a, v32 b) { return wasm_i32x4_add(a, b); }
RK_INLINE v32 v32_sub(v32 a, v32 b) { return wasm_i32x4_sub(a, b); }
RK_INLINE v32 v32_mul(v32 a, v32 b) { return wasm_i32x4_mul(a, b); }
RK_INLINE v32 v32_add_wrap(v32 a, v32 b) { return wasm_i32x4_add(a, b); }
RK_INLINE v32 v32_sub_wrap(v32 a, v32 b) { return wasm_i32x4_sub(a, b); }
RK_INLINE v32 v32_mul_wrap(v32 a, v32 b) { return wasm_i32x4_mul(a, b); }
/* An optimisation barrier, which LLVM can neither see through nor move. Without it, LLVM would
 * widen a factor outside its loop, leaving a 64-bit multiply inside, which takes V8 eight
 * instructions in place of three. */
RK_INLINE v32 v32_pinned(v32 a) {
    __asm__ volatile("" : "+r"(a));
    return a;
}
RK_INLINE v32 v32_mul_high_unsigned(v32 a, v32 b) {
    a = v32_pinned(a);
    b = v32_pinned(b);
    return wasm_i32x4_shuffle(wasm_u64x2_extmul_low_u32x4(a, b), wasm_u64x2_extmul_high_u32x4(a, b),
                              1, 3, 5, 7);
}
RK_INLINE v32 v32_min_unsigned(v32 a, v32 b) { return wasm_u32x4_min(a, b); }
RK_INLINE v32 v32_abs(v32 a) { return wasm_i32x4_abs(a); }
RK_INLINE v32 v32_greater(v32 a, v32 b) { return wasm_i32x4_gt(a, b); }
RK_INLINE v32 v32_and(v32 a, v32 b) { return wasm_v128_and(a, b); }
RK_INLINE v32 v32_or(v32 a, v32 b) { return wasm_v128_or(a, b); }
RK_INLINE v32 v32_xor(v32 a, v32 b) { return wasm_v128_xor(a, b); }
RK_INLINE v32 v32_shl(v32 a, int bits) { return wasm_i32x4_shl(a, (uint32_t)bits); }
RK_INLINE v32 v32_shl_wrap(v32 a, int bits) { return wasm_i32x4_shl(a, (uint32_t)bits); }
RK_INLINE v32 v32_shr(v32 a, int bits) { return wasm_i32x4_shr(a, (uint32_t)bits); }
RK_INLINE v32 v32_shr_unsigned(v32 a, int bits) { return wasm_u32x4_shr(a, (uint32_t)bits); }

/* 64-bit lanes */
RK_INLINE v64 v64_load_bytes(const void *p) { return wasm_v128_load(p); }
RK_INLINE void v64_store_bytes(void *p, v64 a) { wasm_v128_store(p, a); }
RK_INLINE v64 v64_splat(uint64_t x) { return wasm_u64x2_splat(x); }
RK_INLINE v64 v64_add_wrap(v64 a, v64 b) { return wasm_i64x2_add(a, b); }
RK_INLINE v64 v64_and(v64 a, v64 b) { return wasm_v128_and(a, b); }
RK_INLINE v64 v64_or(v64 a, v64 b) { return wasm_v128_or(a, b); }
RK_INLINE v64 v64_xor(v64 a, v64 b) { return wasm_v128_xor(a, b); }
RK_INLINE v64 v64_and_not(v64 a, v64 b) { return wasm_v128_andnot(a, b); }
RK_INLINE v64 v64_shl_wrap(v64 a, int bits) { return wasm_i64x2_shl(a, (uint32_t)bits); }
RK_INLINE v64 v64_shr_unsigned(v64 a, int bits) { return wasm_u64x2_shr(a, (uint32_t)bits); }

/* Bytes, and moves between lanes */
RK_INLINE v16 v16_shuffle_bytes(v16 a, v16 indices) { return wasm_i8x16_swizzle(a, indices); }
RK_INLINE v16 v16_load_halves(const uint8_t *p, size_t stride) {
    (void)stride;
    return wasm_v128_load(p);
}
RK_INLINE void v16_store_halves(uint8_t *p, size_t stride, v16 a) {
    (void)stride;
    wasm_v128_store(p, a);
}
RK_INLINE coef16 *v16_append_below(coef16 *out, v16 a, v16 limit, const uint8_t gather[256][16]) {
    uint32_t mask = wasm_i16x8_bitmask(v16_greater(limit, a));
    v16_store(out, v16_shuffle_bytes(a, v16_load_bytes(gather[mask])));
    return out + __builtin_popcount(mask);
}
RK_INLINE v32 v32_load_repeat(const void *p, size_t count) {
    return count == 1   ? wasm_v128_load32_splat(p)
           : count == 2 ? wasm_v128_load64_splat(p)
                        : wasm_v128_load(p);
}
RK_INLINE v16 v16_load_repeat(const void *p, size_t count) {
    return count == 1 ? wasm_v128_load16_splat(p) : v32_load_repeat(p, count / 2);
}
RK_INLINE v32 v32_load_widen(const coef16 *p) { return wasm_i32x4_load16x4(p); }
RK_INLINE v16 v16_narrow(v32 a, v32 b) { return wasm_i16x8_narrow_i32x4(a, b); }
RK_INLINE v32 v16_as_v32(v16 a) { return a; }
RK_INLINE v16 v32_as_v16(v32 a) { return a; }
RK_INLINE v64 v32_as_v64(v32 a) { return a; }
RK_INLINE v32 v64_as_v32(v64 a) { return a; }
RK_INLINE void v16_zip16(v16 *a, v16 *b) {
    v16 first = wasm_i16x8_shuffle(*a, *b, 0, 8, 1, 9, 2, 10, 3, 11);
    *b = wasm_i16x8_shuffle(*a, *b, 4, 12, 5, 13, 6, 14, 7, 15);
    *a = first;
}
RK_INLINE void v16_unzip16(v16 *a, v16 *b) {
    v16 first = wasm_i16x8_shuffle(*a, *b, 0, 2, 4, 6, 8, 10, 12, 14);
    *b = wasm_i16x8_shuffle(*a, *b, 1, 3, 5, 7, 9, 11, 13, 15);
    *a = first;
}
RK_INLINE void v16_zip32(v16 *a, v16 *b) {
    v16 first = wasm_i32x4_shuffle(*a, *b, 0, 4, 1, 5);
    *b = wasm_i32x4_shuffle(*a, *b, 2, 6, 3, 7);
    *a = first;
}
RK_INLINE void v16_unzip32(v16 *a, v16 *b) {
    v16 first = wasm_i32x4_shuffle(*a, *b, 0, 2, 4, 6);
    *b = wasm_i32x4_shuffle(*a, *b, 1, 3, 5, 7);
    *a = first;
}
RK_INLINE void v32_zip32(v32 *a, v32 *b) {
    v32 first = wasm_i32x4_shuffle(*a, *b, 0, 4, 1, 5);
    *b = wasm_i32x4_shuffle(*a, *b, 2, 6, 3, 7);
    *a = first;
}
RK_INLINE void v32_unzip32(v32 *a, v32 *b) {
    v32 first = wasm_i32x4_shuffle(*a, *b, 0, 2, 4, 6);
    *b = wasm_i32x4_shuffle(*a, *b, 1, 3, 5, 7);
    *a = first;
}
RK_INLINE void v16_swap_halves(v16 *a, v16 *b) {
    (void)a;
    (void)b;
}
RK_INLINE void v32_swap_halves(v32 *a, v32 *b) {
    (void)a;
    (void)b;
}
RK_INLINE void v64_zip64(v64 *a, v64 *b) {
    v64 first = wasm_i64x2_shuffle(*a, *b, 0, 2);
    *b = wasm_i64x2_shuffle(*a, *b, 1, 3);
    *a = first;
}
RK_INLINE void v64_swap_halves(v64 *a, v64 *b) {
    (void)a;
    (void)b;
}

/* Arithmetic on 64-bit lanes. avx2.h says what each operation means. */
RK_INLINE v64 v64_load_repeat(const void *p, size_t count) { return v32_load_repeat(p, 2 * count); }
RK_INLINE v64 v64_sub_wrap(v64 a, v64 b) { return wasm_i64x2_sub(a, b); }
RK_INLINE v64 v64_mul_lower(v64 a, v64 b) {
    return wasm_u64x2_extmul_low_u32x4(v32_pinned(wasm_i32x4_shuffle(a, a, 0, 2, 1, 3)),
                                       v32_pinned(wasm_i32x4_shuffle(b, b, 0, 2, 1, 3)));
}
RK_INLINE v64 v64_upper(v64 a) { return wasm_i32x4_shuffle(a, a, 1, 0, 3, 2); }
RK_INLINE v64 v64_dot_wrap(v64 a, v64 b, v64 c, v64 d) {
    v64 cross = v32_add_wrap(v32_mul_wrap(a, v64_upper(b)), v32_mul_wrap(c, v64_upper(d)));
    cross = v64_shl_wrap(v32_add_wrap(cross, v64_upper(cross)), 32);
    return v64_add_wrap(v64_add_wrap(v64_mul_lower(a, b), v64_mul_lower(c, d)), cross);
}
/* Without the barrier, LLVM sees an unsigned comparison, which WASM lacks, and makes a select of
 * each lane.
 */
RK_INLINE v64 v64_below(v64 a, v64 b) {
    const v64 top = v64_splat((uint64_t)1 << 63);
    return wasm_i64x2_gt(v32_pinned(v64_xor(b, top)), v32_pinned(v64_xor(a, top)));
}
RK_INLINE v64 v64_unless_negative(v64 a, v64 other) {
    const v32 signs = v32_shr(a, 31);
    return v64_add_wrap(
        a, v64_and(v64_sub_wrap(other, a), wasm_i32x4_shuffle(signs, signs, 1, 1, 3, 3)));
}

/* Doubles */
RK_INLINE f64 v64_as_f64(v64 a) { return a; }
RK_INLINE v64 f64_as_v64(f64 a) { return a; }
RK_INLINE f64 f64_splat(double x) { return wasm_f64x2_splat(x); }
RK_INLINE f64 f64_add(f64 a, f64 b) { return wasm_f64x2_add(a, b); }
RK_INLINE f64 f64_sub(f64 a, f64 b) { return wasm_f64x2_sub(a, b); }
RK_INLINE f64 f64_mul(f64 a, f64 b) { return wasm_f64x2_mul(a, b); }
/* The only relaxed instruction that a module may have: see tools/wasm/stand-ins.mjs. */
RK_INLINE f64 f64_sub_mul(f64 c, f64 a, f64 b) { return wasm_f64x2_relaxed_nmadd(a, b, c); }
