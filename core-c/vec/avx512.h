/* The part of the vector layer that rings use, on AVX-512. portable.h and avx2.h say what each
 * operation means. Only at512.inc.h selects it.
 *
 * One instruction can move lanes anywhere, so the whole vector counts as one half: a zip spans it,
 * load_repeat is a plain broadcast, and swap_halves does nothing. */
#define VEC_BYTES 64
#define VEC_REGISTERS 1
#define VEC_MUL_HIGH16 1
#define VEC_WIDE 1
#define VEC_FMA 1
#define VEC_UNSIGNED64 1
#define VEC_MUL52 1

typedef __m512i v16, v32, v64;

RK_INLINE v16 opaque_register(v16 a) {
    __asm__("" : "+v"(a));
    return a;
}
#define vec_opaque opaque_register

/* Repeats 4 to 64 bytes across the vector. Each of these is a load, with no shuffle. */
RK_INLINE __m512i repeat_bytes(const void *p, size_t bytes) {
    if (bytes == 4) return _mm512_set1_epi32((int32_t)load_u32(p));
    if (bytes == 8) return _mm512_set1_epi64((int64_t)load_u64(p));
    if (bytes == 16) return _mm512_broadcast_i32x4(_mm_loadu_si128(p));
    if (bytes == 32) return _mm512_broadcast_i64x4(_mm256_loadu_si256(p));
    return _mm512_loadu_si512(p);
}

/* Lane i of the two results is lane first[i] of (a, b), and lane first[i] + offset. */
#define DEFINE_PERMUTE(name, bits, type, offset, ...)                               \
    RK_INLINE void name(__m512i *a, __m512i *b) {                                   \
        typedef type __attribute__((vector_size(64))) indices;                      \
        const indices first = {__VA_ARGS__};                                        \
        const __m512i left = _mm512_permutex2var_epi##bits(*a, (__m512i)first, *b); \
        *b = _mm512_permutex2var_epi##bits(*a, (__m512i)(first + (offset)), *b);    \
        *a = left;                                                                  \
    }
#define MIX4(i, lanes) i, i + lanes, i + 1, i + 1 + lanes
#define MIX8(i, lanes) MIX4(i, lanes), MIX4(i + 2, lanes)
#define MIX16(i, lanes) MIX8(i, lanes), MIX8(i + 4, lanes)
#define EVENS8(i) i, i + 2, i + 4, i + 6, i + 8, i + 10, i + 12, i + 14

DEFINE_PERMUTE(v16_zip16, 16, int16_t, 16, MIX16(0, 32), MIX16(8, 32))
DEFINE_PERMUTE(v16_unzip16, 16, int16_t, 1, EVENS8(0), EVENS8(16), EVENS8(32), EVENS8(48))
DEFINE_PERMUTE(v32_zip32, 32, int32_t, 8, MIX16(0, 16))
DEFINE_PERMUTE(v32_unzip32, 32, int32_t, 1, EVENS8(0), EVENS8(16))
DEFINE_PERMUTE(v64_zip64, 64, int64_t, 4, MIX8(0, 8))
DEFINE_PERMUTE(v64_unzip64, 64, int64_t, 1, EVENS8(0))

RK_INLINE void v64_swap_halves(v64 *a RK_UNUSED, v64 *b RK_UNUSED) {}
#define v16_swap_halves v64_swap_halves
#define v32_swap_halves v64_swap_halves

/* 16-bit lanes */
RK_INLINE v16 v16_load(const coef16 *p) { return _mm512_loadu_si512(p); }
RK_INLINE void v16_store(coef16 *p, v16 a) { _mm512_storeu_si512(p, a); }
RK_INLINE void v16_store_bytes(void *p, v16 a) { _mm512_storeu_si512(p, a); }
RK_INLINE v16 v16_splat(int16_t x) { return _mm512_set1_epi16(x); }
RK_INLINE v16 v16_load_repeat(const void *p, size_t count) {
    return count == 1 ? v16_splat(*(const coef16 *)p) : repeat_bytes(p, 2 * count);
}
RK_INLINE v16 v16_add(v16 a, v16 b) { return _mm512_add_epi16(a, b); }
RK_INLINE v16 v16_sub(v16 a, v16 b) { return _mm512_sub_epi16(a, b); }
RK_INLINE v16 v16_add_wrap(v16 a, v16 b) { return _mm512_add_epi16(a, b); }
RK_INLINE v16 v16_sub_wrap(v16 a, v16 b) { return _mm512_sub_epi16(a, b); }
RK_INLINE v16 v16_mul_wrap(v16 a, v16 b) { return _mm512_mullo_epi16(a, b); }
RK_INLINE v16 v16_mul_q15(v16 a, v16 b) { return _mm512_mulhrs_epi16(a, b); }
RK_INLINE v16 v16_min_unsigned(v16 a, v16 b) { return _mm512_min_epu16(a, b); }
RK_INLINE v16 v16_shr(v16 a, int bits) { return _mm512_srai_epi16(a, bits); }
RK_INLINE v16 v16_narrow(v32 a, v32 b) {
    const v64 order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
    return _mm512_permutexvar_epi64(order, _mm512_packs_epi32(a, b));
}

/* 32-bit lanes */
RK_INLINE v32 v32_load(const coef32 *p) { return _mm512_loadu_si512(p); }
RK_INLINE void v32_store(coef32 *p, v32 a) { _mm512_storeu_si512(p, a); }
RK_INLINE v32 v32_load_bytes(const void *p) { return _mm512_loadu_si512(p); }
RK_INLINE void v32_store_bytes(void *p, v32 a) { _mm512_storeu_si512(p, a); }
RK_INLINE v32 v32_splat(int32_t x) { return _mm512_set1_epi32(x); }
RK_INLINE v32 v32_load_repeat(const void *p, size_t count) { return repeat_bytes(p, 4 * count); }
RK_INLINE v32 v32_load_widen(const coef16 *p) {
    return _mm512_cvtepi16_epi32(_mm256_loadu_si256((const void *)p));
}
RK_INLINE v32 v32_add(v32 a, v32 b) { return _mm512_add_epi32(a, b); }
RK_INLINE v32 v32_mul(v32 a, v32 b) { return _mm512_mullo_epi32(a, b); }
RK_INLINE v32 v32_add_wrap(v32 a, v32 b) { return _mm512_add_epi32(a, b); }
RK_INLINE v32 v32_sub_wrap(v32 a, v32 b) { return _mm512_sub_epi32(a, b); }
RK_INLINE v32 v32_mul_wrap(v32 a, v32 b) { return _mm512_mullo_epi32(a, b); }
RK_INLINE v32 v32_mul_high_unsigned(v32 a, v32 b) {
    const v32 odd = _mm512_mul_epu32(_mm512_srli_epi64(a, 32), _mm512_srli_epi64(b, 32));
    return _mm512_mask_shuffle_epi32(odd, 0x5555, _mm512_mul_epu32(a, b), _MM_PERM_DDBB);
}
RK_INLINE v32 v32_min_unsigned(v32 a, v32 b) { return _mm512_min_epu32(a, b); }
RK_INLINE v32 v32_greater(v32 a, v32 b) { return _mm512_movm_epi32(_mm512_cmpgt_epi32_mask(a, b)); }
RK_INLINE v32 v32_and(v32 a, v32 b) { return _mm512_and_si512(a, b); }
RK_INLINE v32 v32_shr(v32 a, int bits) { return _mm512_srai_epi32(a, bits); }
RK_INLINE v32 v32_shr_unsigned(v32 a, int bits) { return _mm512_srli_epi32(a, bits); }
RK_INLINE v64 v32_as_v64(v32 a) { return a; }

/* 64-bit lanes */
RK_INLINE v64 v64_load_bytes(const void *p) { return _mm512_loadu_si512(p); }
RK_INLINE void v64_store_bytes(void *p, v64 a) { _mm512_storeu_si512(p, a); }
RK_INLINE v64 v64_splat(uint64_t x) { return _mm512_set1_epi64((int64_t)x); }
RK_INLINE v64 v64_load_repeat(const void *p, size_t count) { return repeat_bytes(p, 8 * count); }
RK_INLINE v64 v64_add_wrap(v64 a, v64 b) { return _mm512_add_epi64(a, b); }
RK_INLINE v64 v64_sub_wrap(v64 a, v64 b) { return _mm512_sub_epi64(a, b); }
RK_INLINE v64 v64_and(v64 a, v64 b) { return _mm512_and_si512(a, b); }
RK_INLINE v64 v64_or(v64 a, v64 b) { return _mm512_or_si512(a, b); }
RK_INLINE v64 v64_xor(v64 a, v64 b) { return _mm512_xor_si512(a, b); }
RK_INLINE v64 v64_shl_wrap(v64 a, int bits) { return _mm512_slli_epi64(a, bits); }
RK_INLINE v64 v64_shr_unsigned(v64 a, int bits) { return _mm512_srli_epi64(a, bits); }
RK_INLINE v64 v64_mul_lower(v64 a, v64 b) { return _mm512_mul_epu32(a, b); }
RK_INLINE v64 v64_upper(v64 a) { return _mm512_shuffle_epi32(a, _MM_PERM_CDAB); }
RK_INLINE v64 v64_below(v64 a, v64 b) { return _mm512_movm_epi64(_mm512_cmplt_epu64_mask(a, b)); }
RK_INLINE v64 v64_unless_negative(v64 a, v64 other) {
    return _mm512_mask_mov_epi64(a, _mm512_movepi64_mask(a), other);
}

/* VEC_UNSIGNED64 */
RK_INLINE v64 v64_mul_wrap(v64 a, v64 b) { return _mm512_mullo_epi64(a, b); }
RK_INLINE v64 v64_min_unsigned(v64 a, v64 b) { return _mm512_min_epu64(a, b); }
/* a - b, plus q where that wraps. */
RK_INLINE v64 v64_sub_mod(v64 a, v64 b, v64 q) {
    const v64 difference = v64_sub_wrap(a, b);
    return _mm512_mask_add_epi64(difference, _mm512_cmplt_epu64_mask(a, b), difference, q);
}

RK_INLINE v64 v64_dot_wrap(v64 a, v64 b, v64 c, v64 d) {
    return v64_add_wrap(v64_mul_wrap(a, b), v64_mul_wrap(c, d));
}

/* VEC_MUL52: sum, plus the lower or the upper 52 bits of a product. Only the lower 52 bits of each
 * factor are read. */
RK_INLINE v64 v64_add_low52(v64 sum, v64 a, v64 b) { return _mm512_madd52lo_epu64(sum, a, b); }
RK_INLINE v64 v64_add_high52(v64 sum, v64 a, v64 b) { return _mm512_madd52hi_epu64(sum, a, b); }
/* Stores the lower half of each lane, as consecutive 32-bit words. */
RK_INLINE void v64_store_lower(void *p, v64 a) { _mm256_storeu_si256(p, _mm512_cvtepi64_epi32(a)); }

/* Doubles */
typedef __m512d f64;

RK_INLINE f64 v64_as_f64(v64 a) { return _mm512_castsi512_pd(a); }
RK_INLINE v64 f64_as_v64(f64 a) { return _mm512_castpd_si512(a); }
RK_INLINE f64 f64_splat(double x) { return _mm512_set1_pd(x); }
RK_INLINE f64 f64_add(f64 a, f64 b) { return _mm512_add_pd(a, b); }
RK_INLINE f64 f64_sub(f64 a, f64 b) { return _mm512_sub_pd(a, b); }
RK_INLINE f64 f64_mul(f64 a, f64 b) { return _mm512_mul_pd(a, b); }
RK_INLINE f64 f64_sub_mul(f64 c, f64 a, f64 b) { return _mm512_fnmadd_pd(a, b, c); }
