/* Arithmetic modulo p on four elements at once, in ten integer limbs of 26 and 25 bits.
 *
 * Each element has one 64-bit lane. Vector j holds limb 2j in the lane's low word and limb 2j + 1
 * in its high word, so additions and moves between lanes take five instructions. */
#include <immintrin.h>

#include "limbs.h"

enum { VECTORS = LIMBS / 2 };

typedef struct {
    __m256i limbs[VECTORS];
} quad;

/* Two elements laid out for quad_scale_odd_lanes, one in each 128-bit half. Entry LIMBS - 2 + d
 * has what an even limb, then the odd limb above it, is multiplied by to reach the column d above
 * the even one. */
typedef struct {
    __m256i diagonal[2 * LIMBS - 2];
} multiplier;

RK_INLINE __m256i splat(int64_t x) { return _mm256_set1_epi64x(x); }
RK_INLINE __m256i add64(__m256i a, __m256i b) { return _mm256_add_epi64(a, b); }
RK_INLINE __m256i high_words(__m256i a) { return _mm256_shuffle_epi32(a, 0xf5); }

/* (a, b, c, d) -> (b, a, d, c) */
RK_INLINE __m256i swapped(__m256i a) { return _mm256_shuffle_epi32(a, 0x4e); }

/* The signed product of the low words. */
RK_INLINE __m256i product(__m256i a, __m256i b) { return _mm256_mul_epi32(a, b); }

/* Stops the compiler from regrouping a sum, which would keep too many products in registers. */
RK_INLINE __m256i in_order(__m256i sum) {
    __asm__("" : "+x"(sum));
    return sum;
}

RK_INLINE __m256i times_19(__m256i a) {
    return add64(add64(a, _mm256_slli_epi64(a, 1)), _mm256_slli_epi64(a, 4));
}

RK_INLINE void carry_from(__m256i column[LIMBS], int i) {
    __m256i high = _mm256_srli_epi64(column[i], LIMB_BITS(i));
    column[i] = _mm256_and_si256(column[i], splat((1 << LIMB_BITS(i)) - 1));
    if (i == LIMBS - 1)
        column[0] = add64(column[0], times_19(high));
    else
        column[i + 1] = add64(column[i + 1], high);
}

/* Carries along two chains at once, each running one limb into the next.
 *
 *   in:  |column[i] - COLUMN_BIAS(i)| < 0.99 * 2^(35 + LIMB_BITS(i))
 *   out: size 1 */
RK_INLINE void quad_carry(quad *out, __m256i column[LIMBS]) {
    RK_UNROLL
    for (int i = 0; i <= VECTORS; i++) {
        carry_from(column, i);
        carry_from(column, i == VECTORS ? 0 : i + VECTORS);
    }
    EACH_VECTOR(j) {
        __m256i both = _mm256_or_si256(column[2 * j], _mm256_slli_epi64(column[2 * j + 1], 32));
        out->limbs[j] = _mm256_sub_epi32(both, splat(1 << 25 | (int64_t)1 << (32 + 24)));
    }
}

/* The product of the low words as polynomials in X = 2^51, modulo X^5 = 19. */
RK_INLINE void convolve(__m256i out[VECTORS], const __m256i a[VECTORS], const __m256i b[VECTORS]) {
    __m256i row[VECTORS];
    EACH_VECTOR(k) row[k] = b[k];
    EACH_VECTOR(i) {
        if (i) row[VECTORS - i] = product(row[VECTORS - i], splat(19));
        EACH_VECTOR(k) {
            __m256i term = product(a[i], row[k < i ? k - i + VECTORS : k - i]);
            out[k] = in_order(i ? add64(out[k], term) : term);
        }
    }
}

/* Karatsuba's three products, of the even limbs, the odd limbs and their sums. Odd limbs have the
 * weight 2^26, whose square is 2X. out may be a or b.
 *
 *   in:  size(a) <= 4;  size(b) <= 2, so that 19 times a sum of two limbs fits in a word
 *   out: size 1 */
RK_INLINE void quad_mul(quad *out, const quad *a, const quad *b) {
    __m256i x[VECTORS], y[VECTORS], evens[VECTORS], odds[VECTORS], sums[VECTORS], column[LIMBS];
    convolve(evens, a->limbs, b->limbs);
    EACH_VECTOR(j) {
        x[j] = high_words(a->limbs[j]);
        y[j] = high_words(b->limbs[j]);
    }
    convolve(odds, x, y);
    EACH_VECTOR(j) {
        x[j] = _mm256_add_epi32(x[j], a->limbs[j]);
        y[j] = _mm256_add_epi32(y[j], b->limbs[j]);
        __m256i below = j ? odds[j - 1] : times_19(odds[VECTORS - 1]);
        column[2 * j] = add64(add64(evens[j], splat(COLUMN_BIAS(2 * j))), add64(below, below));
        column[2 * j + 1] =
            _mm256_sub_epi64(splat(COLUMN_BIAS(2 * j + 1)), add64(evens[j], odds[j]));
    }
    convolve(sums, x, y);
    EACH_VECTOR(j) column[2 * j + 1] = add64(column[2 * j + 1], sums[j]);
    quad_carry(out, column);
}

/* (a, b, c, d) -> (b m0, b m0, d m1, d m1), for the two elements of m. The even and the odd limbs
 * of b take a lane each, and so do those of d, which halves the number of products.
 *
 *   in:  size 2;  out: size 1 */
RK_INLINE void quad_scale_odd_lanes(quad *out, const quad *x, const multiplier *m) {
    __m256i column[LIMBS];
    EACH_VECTOR(j) {
        __m256i spread = _mm256_shuffle_epi32(x->limbs[j], 0xfa);
        RK_UNROLL
        for (int k = 0; k < LIMBS; k++) {
            __m256i term = product(spread, m->diagonal[LIMBS - 2 + k - 2 * j]);
            column[k] = in_order(add64(j ? column[k] : splat(COLUMN_BIAS(k) / 2), term));
        }
        __asm__("" : "+r"(m)); /* read the entries again rather than hold them in registers */
    }
    RK_UNROLL
    for (int k = 0; k < LIMBS; k++) column[k] = add64(column[k], swapped(column[k]));
    quad_carry(out, column);
}

/* Limb i, where a negative i means 19 times limb i + LIMBS. */
RK_INLINE int64_t wrapped_limb(const uint8_t bytes[32], int i) {
    return i < 0 ? 19 * (int64_t)limb_of(bytes, i + LIMBS) : limb_of(bytes, i);
}

/* Two odd limbs meet one bit above their column, hence the doubling. Entries are below 19 * 2^26.
 */
static void multiplier_from_bytes(multiplier *out, const uint8_t m0[32], const uint8_t m1[32]) {
    for (int d = 2 - LIMBS; d < LIMBS; d++) {
        int64_t factor = 2 - (d & 1);
        out->diagonal[LIMBS - 2 + d] =
            _mm256_setr_epi64x(wrapped_limb(m0, d), factor * wrapped_limb(m0, d - 1),
                               wrapped_limb(m1, d), factor * wrapped_limb(m1, d - 1));
    }
}

/* out: size 2 */
RK_INLINE void quad_from_bytes(quad *out, const uint8_t a[32], const uint8_t b[32],
                               const uint8_t c[32], const uint8_t d[32]) {
    __m256i word[4];
    for (int i = 0; i < 2; i++) {
        __m256i ac = _mm256_loadu2_m128i((const void *)(c + 16 * i), (const void *)(a + 16 * i));
        __m256i bd = _mm256_loadu2_m128i((const void *)(d + 16 * i), (const void *)(b + 16 * i));
        word[2 * i] = _mm256_unpacklo_epi64(ac, bd);
        word[2 * i + 1] = _mm256_unpackhi_epi64(ac, bd);
    }
    EACH_VECTOR(j) {
        int at = 51 * j >> 6, shift = 51 * j & 63;
        __m256i bits = _mm256_srli_epi64(word[at], shift);
        if (shift > 64 - 51)
            bits = _mm256_or_si256(bits, _mm256_slli_epi64(word[at + 1], 64 - shift));
        bits = _mm256_blend_epi32(bits, _mm256_slli_epi64(bits, 32 - 26), 0xaa);
        out->limbs[j] = _mm256_and_si256(bits, splat(0x01ffffff03ffffff));
    }
}

/* first lane / second lane */
static void quad_to_fraction(fraction *out, const quad *x) {
    EACH_VECTOR(j) {
        rk_copy(out->numerator + 2 * j, &x->limbs[j], 8);
        rk_copy(out->denominator + 2 * j, (const uint8_t *)&x->limbs[j] + 8, 8);
    }
}
