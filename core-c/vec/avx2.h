/* The vector layer on AVX2. portable.h says what each operation means. */
#include <immintrin.h>

#define RK_AVX2 1
#define VEC_BYTES 32
#define VEC_REGISTERS 1
#define VEC_MUL_HIGH16 1
#define VEC_WIDE 1
#define VEC_FMA 1

typedef __m256i v16, v32, v64;

RK_INLINE v16 opaque_register(v16 a) {
    __asm__("" : "+x"(a));
    return a;
}
#define vec_opaque opaque_register

#define PICK_WORDS(a, b, order) \
    _mm256_castps_si256(_mm256_shuffle_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b), order))

/* 16-bit lanes */
RK_INLINE v16 v16_load(const coef16 *p) { return _mm256_loadu_si256((const void *)p); }
RK_INLINE v16 v16_load_const(const int16_t *p) { return _mm256_loadu_si256((const void *)p); }
RK_INLINE void v16_store(coef16 *p, v16 a) { _mm256_storeu_si256((void *)p, a); }
RK_INLINE v16 v16_load_bytes(const void *p) { return _mm256_loadu_si256((const void *)p); }
RK_INLINE void v16_store_bytes(void *p, v16 a) { _mm256_storeu_si256((void *)p, a); }
RK_INLINE v16 v16_splat(int16_t x) { return _mm256_set1_epi16(x); }
RK_INLINE v16 v16_add(v16 a, v16 b) { return _mm256_add_epi16(a, b); }
RK_INLINE v16 v16_sub(v16 a, v16 b) { return _mm256_sub_epi16(a, b); }
RK_INLINE v16 v16_mul(v16 a, v16 b) { return _mm256_mullo_epi16(a, b); }
RK_INLINE v16 v16_add_wrap(v16 a, v16 b) { return _mm256_add_epi16(a, b); }
RK_INLINE v16 v16_sub_wrap(v16 a, v16 b) { return _mm256_sub_epi16(a, b); }
RK_INLINE v16 v16_mul_wrap(v16 a, v16 b) { return _mm256_mullo_epi16(a, b); }
RK_INLINE v16 v16_mul_high(v16 a, v16 b) { return _mm256_mulhi_epi16(a, b); }
RK_INLINE v16 v16_mul_q15(v16 a, v16 b) { return _mm256_mulhrs_epi16(a, b); }
RK_INLINE v16 v16_min_unsigned(v16 a, v16 b) { return _mm256_min_epu16(a, b); }
RK_INLINE v16 v16_greater(v16 a, v16 b) { return _mm256_cmpgt_epi16(a, b); }
RK_INLINE v16 v16_and(v16 a, v16 b) { return _mm256_and_si256(a, b); }
RK_INLINE v16 v16_or(v16 a, v16 b) { return _mm256_or_si256(a, b); }
RK_INLINE v16 v16_xor(v16 a, v16 b) { return _mm256_xor_si256(a, b); }
RK_INLINE v16 v16_shl(v16 a, int bits) { return _mm256_slli_epi16(a, bits); }
RK_INLINE v16 v16_shr(v16 a, int bits) { return _mm256_srai_epi16(a, bits); }
RK_INLINE v16 v16_shr_unsigned(v16 a, int bits) { return _mm256_srli_epi16(a, bits); }
RK_INLINE v16 v16_blend_pairs(v16 a, v16 b) { return _mm256_blend_epi16(a, b, 0xaa); }
RK_INLINE v32 v16_dot(v16 a, v16 b) { return _mm256_madd_epi16(a, b); }
RK_INLINE v16 v16_swap_pairs(v16 a) {
    return _mm256_or_si256(_mm256_slli_epi32(a, 16), _mm256_srli_epi32(a, 16));
}

/* 32-bit lanes */
RK_INLINE v32 v32_load(const coef32 *p) { return _mm256_loadu_si256((const void *)p); }
RK_INLINE v32 v32_load_const(const int32_t *p) { return _mm256_loadu_si256((const void *)p); }
RK_INLINE void v32_store(coef32 *p, v32 a) { _mm256_storeu_si256((void *)p, a); }
RK_INLINE v32 v32_load_bytes(const void *p) { return _mm256_loadu_si256((const void *)p); }
RK_INLINE void v32_store_bytes(void *p, v32 a) { _mm256_storeu_si256((void *)p, a); }
RK_INLINE v32 v32_splat(int32_t x) { return _mm256_set1_epi32(x); }
RK_INLINE v32 v32_add(v32 a, v32 b) { return _mm256_add_epi32(a, b); }
RK_INLINE v32 v32_sub(v32 a, v32 b) { return _mm256_sub_epi32(a, b); }
RK_INLINE v32 v32_mul(v32 a, v32 b) { return _mm256_mullo_epi32(a, b); }
RK_INLINE v32 v32_add_wrap(v32 a, v32 b) { return _mm256_add_epi32(a, b); }
RK_INLINE v32 v32_sub_wrap(v32 a, v32 b) { return _mm256_sub_epi32(a, b); }
RK_INLINE v32 v32_mul_wrap(v32 a, v32 b) { return _mm256_mullo_epi32(a, b); }
RK_INLINE v32 v32_mul_high_unsigned(v32 a, v32 b) {
    v32 even = _mm256_mul_epu32(a, b);
    v32 odd = _mm256_mul_epu32(_mm256_shuffle_epi32(a, 0xf5), _mm256_shuffle_epi32(b, 0xf5));
    return _mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xaa);
}
RK_INLINE v32 v32_min_unsigned(v32 a, v32 b) { return _mm256_min_epu32(a, b); }
RK_INLINE v32 v32_abs(v32 a) { return _mm256_abs_epi32(a); }
RK_INLINE v32 v32_greater(v32 a, v32 b) { return _mm256_cmpgt_epi32(a, b); }
RK_INLINE v32 v32_and(v32 a, v32 b) { return _mm256_and_si256(a, b); }
RK_INLINE v32 v32_or(v32 a, v32 b) { return _mm256_or_si256(a, b); }
RK_INLINE v32 v32_xor(v32 a, v32 b) { return _mm256_xor_si256(a, b); }
RK_INLINE v32 v32_shl(v32 a, int bits) { return _mm256_slli_epi32(a, bits); }
RK_INLINE v32 v32_shl_wrap(v32 a, int bits) { return _mm256_slli_epi32(a, bits); }
RK_INLINE v32 v32_shr(v32 a, int bits) { return _mm256_srai_epi32(a, bits); }
RK_INLINE v32 v32_shr_unsigned(v32 a, int bits) { return _mm256_srli_epi32(a, bits); }

/* 64-bit lanes */
RK_INLINE v64 v64_load_bytes(const void *p) { return _mm256_loadu_si256((const void *)p); }
RK_INLINE void v64_store_bytes(void *p, v64 a) { _mm256_storeu_si256((void *)p, a); }
RK_INLINE v64 v64_splat(uint64_t x) { return _mm256_set1_epi64x((int64_t)x); }
RK_INLINE v64 v64_add_wrap(v64 a, v64 b) { return _mm256_add_epi64(a, b); }
RK_INLINE v64 v64_and(v64 a, v64 b) { return _mm256_and_si256(a, b); }
RK_INLINE v64 v64_or(v64 a, v64 b) { return _mm256_or_si256(a, b); }
RK_INLINE v64 v64_xor(v64 a, v64 b) { return _mm256_xor_si256(a, b); }
RK_INLINE v64 v64_and_not(v64 a, v64 b) { return _mm256_andnot_si256(b, a); }
RK_INLINE v64 v64_shl_wrap(v64 a, int bits) { return _mm256_slli_epi64(a, bits); }
RK_INLINE v64 v64_shr_unsigned(v64 a, int bits) { return _mm256_srli_epi64(a, bits); }

/* Bytes, and moves between lanes */
RK_INLINE v16 v16_shuffle_bytes(v16 a, v16 indices) { return _mm256_shuffle_epi8(a, indices); }
RK_INLINE v16 v16_load_halves(const uint8_t *p, size_t stride) {
    return _mm256_loadu2_m128i((const void *)(p + stride), (const void *)p);
}
RK_INLINE void v16_store_halves(uint8_t *p, size_t stride, v16 a) {
    _mm_storeu_si128((void *)p, _mm256_castsi256_si128(a));
    _mm_storeu_si128((void *)(p + stride), _mm256_extracti128_si256(a, 1));
}
RK_INLINE coef16 *v16_append_below(coef16 *out, v16 a, v16 limit, const uint8_t gather[256][16]) {
    v16 below = v16_greater(limit, a);
    uint32_t mask =
        (uint32_t)_mm256_movemask_epi8(_mm256_packs_epi16(below, _mm256_setzero_si256()));
    uint32_t low = mask & 0xff, high = mask >> 16;
    v16 order = _mm256_loadu2_m128i((const void *)gather[high], (const void *)gather[low]);
    v16_store_halves((uint8_t *)out, 2 * (size_t)__builtin_popcount(low),
                     v16_shuffle_bytes(a, order));
    return out + __builtin_popcount(mask);
}
/* Repeats the first half of `bytes` bytes in the lower half, and the second in the upper. */
RK_INLINE __m256i load_shares(const void *p, size_t bytes) {
    if (bytes == 32) return _mm256_loadu_si256(p);
    const int64_t step = bytes == 16  ? 0x0808080808080808
                         : bytes == 8 ? 0x0404040404040404
                                      : 0x0202020202020202;
    const int64_t low = 0x0706050403020100 & (step - 0x0101010101010101);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(p)),
                               _mm256_setr_epi64x(low, low, low + step, low + step));
}
RK_INLINE v16 v16_load_repeat(const void *p, size_t count) {
    return count == 1 ? v16_splat(*(const coef16 *)p) : load_shares(p, 2 * count);
}
RK_INLINE v32 v32_load_repeat(const void *p, size_t count) {
    return count == 1 ? v32_splat(*(const coef32 *)p) : load_shares(p, 4 * count);
}
RK_INLINE v32 v32_load_widen(const coef16 *p) {
    return _mm256_cvtepi16_epi32(_mm_loadu_si128((const void *)p));
}
RK_INLINE v16 v16_narrow(v32 a, v32 b) {
    return _mm256_permute4x64_epi64(_mm256_packs_epi32(a, b), 0xd8);
}
RK_INLINE v32 v16_as_v32(v16 a) { return a; }
RK_INLINE v16 v32_as_v16(v32 a) { return a; }
RK_INLINE v64 v32_as_v64(v32 a) { return a; }
RK_INLINE v32 v64_as_v32(v64 a) { return a; }
RK_INLINE void v16_zip16(v16 *a, v16 *b) {
    v16 first = _mm256_unpacklo_epi16(*a, *b);
    *b = _mm256_unpackhi_epi16(*a, *b);
    *a = first;
}
RK_INLINE void v16_unzip16(v16 *a, v16 *b) {
    const int64_t evens = 0x0d0c090805040100, odds = 0x0f0e0b0a07060302;
    const v16 order = _mm256_setr_epi64x(evens, odds, evens, odds);
    v16 first = _mm256_shuffle_epi8(*a, order), second = _mm256_shuffle_epi8(*b, order);
    *a = _mm256_unpacklo_epi64(first, second);
    *b = _mm256_unpackhi_epi64(first, second);
}
RK_INLINE void v16_zip32(v16 *a, v16 *b) {
    v16 first = _mm256_unpacklo_epi32(*a, *b);
    *b = _mm256_unpackhi_epi32(*a, *b);
    *a = first;
}
RK_INLINE void v16_unzip32(v16 *a, v16 *b) {
    v16 first = PICK_WORDS(*a, *b, 0x88);
    *b = PICK_WORDS(*a, *b, 0xdd);
    *a = first;
}
RK_INLINE void v32_zip32(v32 *a, v32 *b) {
    v32 first = _mm256_unpacklo_epi32(*a, *b);
    *b = _mm256_unpackhi_epi32(*a, *b);
    *a = first;
}
RK_INLINE void v32_unzip32(v32 *a, v32 *b) {
    v32 first = PICK_WORDS(*a, *b, 0x88);
    *b = PICK_WORDS(*a, *b, 0xdd);
    *a = first;
}
RK_INLINE void v16_swap_halves(v16 *a, v16 *b) {
    v16 first = _mm256_inserti128_si256(*a, _mm256_castsi256_si128(*b), 1);
    *b = _mm256_permute2x128_si256(*a, *b, 0x31);
    *a = first;
}
RK_INLINE void v32_swap_halves(v32 *a, v32 *b) {
    v32 first = _mm256_inserti128_si256(*a, _mm256_castsi256_si128(*b), 1);
    *b = _mm256_permute2x128_si256(*a, *b, 0x31);
    *a = first;
}
RK_INLINE void v64_zip64(v64 *a, v64 *b) {
    v64 first = _mm256_unpacklo_epi64(*a, *b);
    *b = _mm256_unpackhi_epi64(*a, *b);
    *a = first;
}
RK_INLINE void v64_swap_halves(v64 *a, v64 *b) {
    v64 first = _mm256_inserti128_si256(*a, _mm256_castsi256_si128(*b), 1);
    *b = _mm256_permute2x128_si256(*a, *b, 0x31);
    *a = first;
}

/* Arithmetic on 64-bit lanes, and on doubles */
typedef __m256d f64;

RK_INLINE v64 v64_load_repeat(const void *p, size_t count) {
    return count == 1 ? v64_splat(load_u64(p)) : load_shares(p, 8 * count);
}
RK_INLINE v64 v64_sub_wrap(v64 a, v64 b) { return _mm256_sub_epi64(a, b); }
/* The full product of the lower halves of each lane. */
RK_INLINE v64 v64_mul_lower(v64 a, v64 b) { return _mm256_mul_epu32(a, b); }
/* The upper half of each lane, as an argument of v64_mul_lower. */
RK_INLINE v64 v64_upper(v64 a) { return _mm256_shuffle_epi32(a, 0xb1); }
/* a * b + c * d, modulo 2^64. Only 32 bits of each cross term matter. */
RK_INLINE v64 v64_dot_wrap(v64 a, v64 b, v64 c, v64 d) {
    v64 cross = v32_add_wrap(v32_mul_wrap(a, v64_upper(b)), v32_mul_wrap(c, v64_upper(d)));
    cross = v64_add_wrap(v64_shl_wrap(cross, 32), v64_and(cross, v64_splat(UINT64_MAX << 32)));
    return v64_add_wrap(v64_add_wrap(v64_mul_lower(a, b), v64_mul_lower(c, d)), cross);
}
/* All ones where a < b, as unsigned numbers. */
RK_INLINE v64 v64_below(v64 a, v64 b) {
    const v64 top = v64_splat((uint64_t)1 << 63);
    return _mm256_cmpgt_epi64(v64_xor(b, top), v64_xor(a, top));
}
RK_INLINE f64 v64_as_f64(v64 a) { return _mm256_castsi256_pd(a); }
RK_INLINE v64 f64_as_v64(f64 a) { return _mm256_castpd_si256(a); }
/* a, or `other` where the top bit of a is set. */
RK_INLINE v64 v64_unless_negative(v64 a, v64 other) {
    return f64_as_v64(_mm256_blendv_pd(v64_as_f64(a), v64_as_f64(other), v64_as_f64(a)));
}
RK_INLINE f64 f64_splat(double x) { return _mm256_set1_pd(x); }
RK_INLINE f64 f64_add(f64 a, f64 b) { return _mm256_add_pd(a, b); }
RK_INLINE f64 f64_sub(f64 a, f64 b) { return _mm256_sub_pd(a, b); }
RK_INLINE f64 f64_mul(f64 a, f64 b) { return _mm256_mul_pd(a, b); }
/* c - a * b, rounded once. */
RK_INLINE f64 f64_sub_mul(f64 c, f64 a, f64 b) { return _mm256_fnmadd_pd(a, b, c); }
