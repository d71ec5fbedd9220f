/* Arithmetic modulo p on eight elements at once, with AVX-512's products of 52-bit integers.
 *
 * Each element has one 64-bit lane of five vectors. Vector j counts multiples of 2^51j, and is
 * unsigned. A product is left without its carries, so that one pass of carries also serves the sums
 * and differences that follow it. docs/internals/curves.md has the argument for these ranges:
 *
 *   a factor   has limbs below 2^52, since the multiplier ignores the bits above
 *   a product  has limbs below 267 * 2^52
 *
 * Elements come and go as the quads of field_avx2.h, which must be included first. */
#include "../cpu_features.h"

#define IFMA_INLINE RK_USES_AVX512 RK_INLINE

typedef struct {
    __m512i limbs[VECTORS];
} octet;

IFMA_INLINE __m512i splat8(int64_t x) { return _mm512_set1_epi64(x); }
IFMA_INLINE __m512i plus(__m512i a, __m512i b) { return _mm512_add_epi64(a, b); }
IFMA_INLINE __m512i twice(__m512i a) { return plus(a, a); }
IFMA_INLINE __m512i low_bits(__m512i a, int bits) { return a & splat8(((int64_t)1 << bits) - 1); }

/* sum + the low or the high 52 bits of the product of the low 52 bits of a and b. */
IFMA_INLINE __m512i add_low(__m512i sum, __m512i a, __m512i b) {
    return _mm512_madd52lo_epu64(sum, a, b);
}
IFMA_INLINE __m512i add_high(__m512i sum, __m512i a, __m512i b) {
    return _mm512_madd52hi_epu64(sum, a, b);
}

/* Negates the lanes in a set, in limb j of a product. Limb j of 2^10 p keeps them positive. */
IFMA_INLINE __m512i negated_in(__mmask8 lanes, __m512i x, int j) {
    const int64_t limb_of_p = ((int64_t)1 << 51) - (j == 0 ? 19 : 1);
    return _mm512_mask_sub_epi64(x, lanes, splat8(limb_of_p << 10), x);
}

/* Adds to each limb's low 51 bits what the limb below it carries.
 *
 *   in:  carries below 2^46;  out: a factor */
IFMA_INLINE void add_carries(octet *x, const __m512i carries[VECTORS]) {
    EACH_VECTOR(j) {
        const __m512i kept = low_bits(x->limbs[j], 51);
        x->limbs[j] =
            j ? plus(kept, carries[j - 1]) : add_low(kept, carries[VECTORS - 1], splat8(19));
    }
}

/* in: any limbs;  out: a factor */
IFMA_INLINE void octet_carry(octet *x) {
    __m512i carries[VECTORS];
    EACH_VECTOR(j) carries[j] = _mm512_srli_epi64(x->limbs[j], 51);
    add_carries(x, carries);
}

/* x <- x + scale * y, with one pass of carries for both the product and the sum.
 *
 *   in:  limbs of x below 2^63;  any limbs in y;  scale < 2^17
 *   out: a factor */
IFMA_INLINE void octet_add_scaled(octet *x, const octet *y, __m512i scale) {
    __m512i carries[VECTORS];
    EACH_VECTOR(j) {
        const __m512i limb = y->limbs[j];
        x->limbs[j] = add_low(x->limbs[j], limb, scale);
        /* The rest of the product counts multiples of 2^52, each of which is two carries. */
        const __m512i middle = add_high(splat8(0), limb, scale);
        const __m512i top = add_low(splat8(0), _mm512_srli_epi64(limb, 52), twice(scale));
        carries[j] = plus(plus(twice(middle), top), _mm512_srli_epi64(x->limbs[j], 51));
    }
    add_carries(x, carries);
}

/* Column k of a product, for k < 10: the low halves of the terms that fall there, and twice the
 * high halves of those that fall one column below. */
IFMA_INLINE __m512i column_of(const octet *a, const octet *b, int k) {
    __m512i low = splat8(0), high = splat8(0);
    EACH_VECTOR(i) {
        if (k - i >= 0 && k - i < VECTORS) low = add_low(low, a->limbs[i], b->limbs[k - i]);
        if (k - i > 0 && k - i <= VECTORS) high = add_high(high, a->limbs[i], b->limbs[k - i - 1]);
    }
    return plus(low, twice(high));
}

/* out may be a or b.
 *
 *   in:  factors;  out: a product */
IFMA_INLINE void octet_mul(octet *out, const octet *a, const octet *b) {
    octet sum;
    /* The upper columns come first, because they have more work left: 2^255 = 19 = 1 + 2 + 16. */
    EACH_VECTOR(k) {
        const __m512i upper = column_of(a, b, VECTORS + k);
        sum.limbs[k] = plus(plus(upper, twice(upper)), _mm512_slli_epi64(upper, 4));
    }
    EACH_VECTOR(k) sum.limbs[k] = plus(sum.limbs[k], column_of(a, b, k));
    *out = sum;
}

/* in: quads that were read from bytes;  out: a factor */
IFMA_INLINE void octet_from_quads(octet *out, const quad halves[2]) {
    EACH_VECTOR(j) {
        const __m512i pairs =
            _mm512_inserti64x4(_mm512_castsi256_si512(halves[0].limbs[j]), halves[1].limbs[j], 1);
        out->limbs[j] = low_bits(pairs, 26) | _mm512_slli_epi64(_mm512_srli_epi64(pairs, 32), 26);
    }
}

/* in: any limbs;  out: limbs below 2^26 */
IFMA_INLINE void octet_to_quads(quad halves[2], octet x) {
    octet_carry(&x);
    EACH_VECTOR(j) {
        const __m512i pairs =
            low_bits(x.limbs[j], 26) | _mm512_slli_epi64(_mm512_srli_epi64(x.limbs[j], 26), 32);
        halves[0].limbs[j] = _mm512_castsi512_si256(pairs);
        halves[1].limbs[j] = _mm512_extracti64x4_epi64(pairs, 1);
    }
}
