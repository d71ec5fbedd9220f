/* Arithmetic modulo p on two elements at once, with the limbs, the interface and the bounds of
 * field_simd128.h. Vector j holds limb 2j of each element, then limb 2j + 1 of each.
 *
 * Vectors serve better than 64-bit words: Neoverse N1 takes seven cycles for a full product of two
 * words, and one for two products of limbs. Sums are unsigned, so that they may wrap. */
#include "limbs.h"

enum { VECTORS = LIMBS / 2, EVEN = 0, ODD = 1 };

typedef int32x4_t lanes;
typedef uint64x2_t wide;

typedef struct {
    lanes limbs[VECTORS];
} pair;

/* One element m laid out for pair_scale_second. Entry VECTORS - 1 + j is (m[2j], m[2j + 1],
 * 2 m[2j - 1], m[2j]), where a negative limb number i means 19 m[i + LIMBS]. */
typedef struct {
    lanes diagonal[2 * VECTORS - 1];
} multiplier;

/* Hides how a value was made. */
RK_INLINE wide opaque(wide a) {
    __asm__("" : "+w"(a));
    return a;
}

RK_INLINE lanes per_limb(int32_t even, int32_t odd) { return (lanes){even, even, odd, odd}; }
RK_INLINE lanes limb_masks(void) { return per_limb((1 << 26) - 1, (1 << 25) - 1); }

RK_INLINE lanes swapped(lanes a) { return vrev64q_s32(a); }
RK_INLINE lanes firsts(lanes a, lanes b) { return vtrn1q_s32(a, b); }
RK_INLINE lanes seconds(lanes a, lanes b) { return vtrn2q_s32(a, b); }
RK_INLINE lanes first_and_second(lanes a, lanes b) {
    return vbslq_s32((uint32x4_t)opaque(vdupq_n_u64(UINT32_MAX)), a, b);
}
RK_INLINE lanes choose(lanes a, lanes b, uint32_t take_b) {
    return vbslq_s32(vdupq_n_u32(0 - take_b), b, a);
}

RK_INLINE lanes low_words(wide a, wide b) { return vuzp1q_s32((lanes)a, (lanes)b); }
RK_INLINE lanes even_plus_odd(lanes a) { return a + vextq_s32(a, a, 2); }
RK_INLINE wide bias(int i) { return vdupq_n_u64(COLUMN_BIAS(i)); }

/* There is no product of 64-bit lanes, and a compiler that sees one moves them to words. */
RK_INLINE wide times_19(wide a) { return opaque(a + opaque(a + a)) + (a << 4); }

RK_INLINE wide product(lanes a, lanes b, int half) {
    return (wide)(half == EVEN ? vmull_s32(vget_low_s32(a), vget_low_s32(b))
                               : vmull_high_s32(a, b));
}

/* Carries along two chains at once, each running one limb into the next.
 *
 *   in:  |column[i] - bias(i)| < 0.99 * 2^(35 + LIMB_BITS(i))
 *   out: size 1 */
RK_INLINE void pair_carry(pair *out, wide column[LIMBS]) {
    RK_UNROLL
    for (int step = 0; step < 2 * (VECTORS + 1); step++) {
        int i = (step / 2 + step % 2 * VECTORS) % LIMBS;
        wide high = column[i] >> LIMB_BITS(i);
        column[i] &= (1u << LIMB_BITS(i)) - 1;
        column[(i + 1) % LIMBS] += i == LIMBS - 1 ? times_19(high) : high;
    }
    EACH_VECTOR(j) {
        out->limbs[j] = low_words(column[2 * j], column[2 * j + 1]) - per_limb(1 << 25, 1 << 24);
    }
}

/* A factor as a polynomial in X = 2^51 modulo X^5 = 19, and its coefficients times 19. */
typedef struct {
    lanes plain[VECTORS], wrapped[VECTORS];
} polynomial;

/* start + coefficient k of a * b. A square takes each product of two different limbs once. */
RK_INLINE wide coefficient(wide start, const lanes a[VECTORS], const polynomial *b, int k, int half,
                           bool square) {
    EACH_VECTOR(i) {
        int j = (k - i + VECTORS) % VECTORS;
        if (square && i > j) continue;
        start += product(square && i < j ? a[i] + a[i] : a[i], i > k ? b->wrapped[j] : b->plain[j],
                         half);
    }
    return start;
}

/* Karatsuba's three products: of the even limbs, of the odd limbs and of their sums. Odd limbs have
 * the weight 2^26, whose square is 2X. out may be a or b. */
RK_INLINE void multiply_limbs(pair *out, const pair *a, const pair *b, bool square) {
    const wide zero = {0};
    lanes x[VECTORS];
    polynomial y;
    wide evens[VECTORS], odds[VECTORS], column[LIMBS];
    EACH_VECTOR(j) {
        x[j] = a->limbs[j];
        y.plain[j] = b->limbs[j];
        y.wrapped[j] = 19 * y.plain[j];
    }
    EACH_VECTOR(k) {
        evens[k] = opaque(coefficient(zero, x, &y, k, EVEN, square));
        odds[k] = opaque(coefficient(zero, x, &y, k, ODD, square));
    }
    EACH_VECTOR(j) {
        x[j] = even_plus_odd(x[j]);
        y.plain[j] = even_plus_odd(y.plain[j]);
        y.wrapped[j] = even_plus_odd(y.wrapped[j]);
    }
    EACH_VECTOR(k) {
        const wide below = k ? odds[k - 1] : times_19(odds[VECTORS - 1]);
        const wide start = opaque(bias(1) - evens[k] - odds[k]);
        column[2 * k] = opaque(evens[k] + bias(2 * k) + below) + below;
        column[2 * k + 1] = coefficient(start, x, &y, k, EVEN, square);
    }
    pair_carry(out, column);
}

/*   in:  size(a) <= 4;  size(b) <= 2, so that 19 times a sum of two limbs fits in 32 bits
 *   out: size 1 */
RK_NOINLINE static void pair_mul(pair *out, const pair *a, const pair *b) {
    multiply_limbs(out, a, b, false);
}

/* in: size 2.  out: size 1 */
RK_NOINLINE static void pair_square(pair *out, const pair *a) { multiply_limbs(out, a, a, true); }

/* Multiplies the second element of a pair, with the two lanes on neighbouring columns.
 *
 *   in:  size 2;  out: the second element has size 1 */
RK_NOINLINE static void pair_scale_second(pair *x, const multiplier *m) {
    wide column[LIMBS];
    EACH_VECTOR(k) {
        wide both = opaque((wide){COLUMN_BIAS(2 * k), COLUMN_BIAS(2 * k + 1)});
        EACH_VECTOR(i) {
            const lanes entry = m->diagonal[VECTORS - 1 + k - i];
            both += (wide)vmull_laneq_s32(vget_low_s32(entry), x->limbs[i], 1);
            both += (wide)vmull_high_laneq_s32(entry, x->limbs[i], 3);
        }
        column[2 * k] = vdupq_laneq_u64(both, 0);
        column[2 * k + 1] = both;
    }
    pair scaled;
    pair_carry(&scaled, column);
    EACH_VECTOR(j) x->limbs[j] = first_and_second(x->limbs[j], scaled.limbs[j]);
}

/* (a, b) -> 121665 (a, b). Each limb keeps the low bits of its product, and takes the high bits of
 * the one below. The upper half of a doubled product with 121665 * 2^(31 - bits) gives those.
 *
 *   in:  size 2;  out: size 3 */
RK_INLINE void pair_second_times_a24(pair *out, const pair *x) {
    lanes high[VECTORS];
    EACH_VECTOR(j) high[j] = vqdmulhq_s32(x->limbs[j], per_limb(121665 << 5, 121665 << 6));
    EACH_VECTOR(j) {
        const lanes low = (lanes)((uint32x4_t)x->limbs[j] * 121665) & limb_masks();
        out->limbs[j] = low + vextq_s32(j ? high[j - 1] : 19 * high[VECTORS - 1], high[j], 2);
    }
}

/* out: size 2 */
RK_INLINE void pair_from_bytes(pair *out, const uint8_t first[32], const uint8_t second[32]) {
    wide word[4];
    RK_UNROLL
    for (int i = 0; i < 4; i += 2) {
        word[i] = v64_load_bytes(first + 8 * i);
        word[i + 1] = v64_load_bytes(second + 8 * i);
        v64_zip64(&word[i], &word[i + 1]);
    }
    EACH_VECTOR(j) {
        int at = 51 * j / 64, shift = 51 * j % 64;
        wide bits = word[at] >> shift;
        if (shift > 64 - 51) bits |= word[at + 1] << (64 - shift);
        out->limbs[j] = low_words(bits, bits >> 26) & limb_masks();
    }
}

/* Prepares sign * bytes, for sign = +-1. Entries are below 19 * 2^26. */
RK_NOINLINE static void multiplier_from_bytes(multiplier *out, const uint8_t bytes[32],
                                              int32_t sign) {
    pair m;
    pair_from_bytes(&m, bytes, bytes);
    const lanes factors = (lanes){1, 1, 2, 1} * sign;
    EACH_VECTOR(j) {
        const lanes below = j ? m.limbs[j - 1] : 19 * m.limbs[VECTORS - 1];
        const lanes entry = vuzp1q_s32(m.limbs[j], vextq_s32(below, m.limbs[j], 2)) * factors;
        out->diagonal[VECTORS - 1 + j] = entry;
        if (j) out->diagonal[j - 1] = 19 * entry;
    }
}

/* first / second */
static void pair_to_fraction(fraction *out, const pair *x) {
    for (int i = 0; i < LIMBS; i++) {
        out->numerator[i] = (int32_t)load_u32((const uint8_t *)x + 8 * i);
        out->denominator[i] = (int32_t)load_u32((const uint8_t *)x + 8 * i + 4);
    }
}
