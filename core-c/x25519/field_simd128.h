/* Arithmetic modulo p on two elements at once, in ten integer limbs of 26 and 25 bits.
 *
 * Vector j holds limb 2j of each element, then limb 2j + 1 of each, so that the widening multiply
 * of the low half takes the even limbs and that of the high half the odd ones.
 *
 * An engine has 15 vector registers on x64, and builds a constant in several instructions. So the
 * constants are loaded, and volatile accesses keep the order written here: left alone, the compiler
 * gathers the loads at the start and the sums at the end, and most of them spill. */
#include <wasm_simd128.h>

#include "limbs.h"

enum { VECTORS = LIMBS / 2, EVEN = 0, ODD = 1 };

typedef int32_t lanes __attribute__((vector_size(16)));
typedef uint64_t wide __attribute__((vector_size(16)));

typedef struct {
    lanes limbs[VECTORS];
} pair;

/* One element m laid out for pair_scale_second. Entry VECTORS - 1 + j is (m[2j], m[2j + 1],
 * 2 m[2j - 1], m[2j]), where a negative limb number i means 19 m[i + LIMBS]. */
typedef struct {
    lanes diagonal[2 * VECTORS - 1];
} multiplier;

#define BOTH(x) {x, x}
#define PER_LIMB(even, odd) {even, even, odd, odd}

static const volatile struct {
    wide first_bias, bias[2], column_mask[2];
    lanes nineteen, limb_mask, half_limb;
} constants = {
    BOTH(COLUMN_BIAS(0)),
    {BOTH(COLUMN_BIAS(2)), BOTH(COLUMN_BIAS(1))},
    {BOTH((1 << 26) - 1), BOTH((1 << 25) - 1)},
    PER_LIMB(19, 19),
    PER_LIMB((1 << 26) - 1, (1 << 25) - 1),
    PER_LIMB(1 << 25, 1 << 24),
};

#define IN_ORDER(x) (*(volatile __typeof__(x) *)&(x))

/* LLVM merges a shuffle with its neighbours, into forms that cost an engine several instructions.
 * It turns a widening multiply of shuffled words into i64x2.mul, which costs eight. */
RK_INLINE lanes unmerged(lanes a) {
    __asm__("" : "+r"(a));
    return a;
}
#define SHUFFLE(a, ...) (__typeof__(a))unmerged((lanes)__builtin_shufflevector(a, __VA_ARGS__))

RK_INLINE lanes swapped(lanes a) { return SHUFFLE(a, a, 1, 0, 3, 2); }
RK_INLINE lanes first_and_second(lanes a, lanes b) { return SHUFFLE(a, b, 0, 5, 2, 7); }
/* One shuffle each. JavaScriptCore has miscompiled a shuffle whose second operand is itself a
 * shuffle (WebKit bug 314024), as these would be if they were built from the two above. */
RK_INLINE lanes firsts(lanes a, lanes b) { return SHUFFLE(a, b, 0, 4, 2, 6); }
RK_INLINE lanes seconds(lanes a, lanes b) { return SHUFFLE(a, b, 1, 5, 3, 7); }
RK_INLINE lanes choose(lanes a, lanes b, uint32_t take_b) {
    return a ^ ((a ^ b) & -(int32_t)take_b);
}

RK_INLINE lanes low_words(wide a, wide b) { return SHUFFLE((lanes)a, (lanes)b, 0, 2, 4, 6); }
RK_INLINE wide bias(int i) { return i ? constants.bias[i & 1] : constants.first_bias; }

RK_INLINE wide times_19(wide a) { return a + (a << 1) + (a << 4); }

RK_INLINE wide product(lanes a, lanes b, int half) {
    return (wide)(half == EVEN ? wasm_i64x2_extmul_low_i32x4(a, b)
                               : wasm_i64x2_extmul_high_i32x4(a, b));
}

/* The sum of x[i] * window[VECTORS - 1 - i]. */
RK_INLINE wide dot(const lanes x[VECTORS], const lanes window[VECTORS], int half) {
    wide sum = {0};
    EACH_VECTOR(i) sum += product(x[VECTORS - 1 - i], window[i], half);
    return sum;
}

/* Carries along two chains at once, each running one limb into the next.
 *
 *   in:  |column[i] - bias(i)| < 0.99 * 2^(35 + LIMB_BITS(i))
 *   out: size 1 */
RK_INLINE void pair_carry(pair *out, wide column[LIMBS]) {
    const wide mask[2] = {constants.column_mask[0], constants.column_mask[1]};
    RK_UNROLL
    for (int step = 0; step < 2 * (VECTORS + 1); step++) {
        int i = (step / 2 + step % 2 * VECTORS) % LIMBS;
        wide high = column[i] >> LIMB_BITS(i);
        column[i] &= mask[i & 1];
        column[(i + 1) % LIMBS] += i == LIMBS - 1 ? times_19(high) : high;
    }
    lanes half_limb = constants.half_limb;
    EACH_VECTOR(j) out->limbs[j] = low_words(column[2 * j], column[2 * j + 1]) - half_limb;
}

/* Karatsuba's three products, as polynomials in X = 2^51 modulo X^5 = 19: of the even limbs, of
 * the odd limbs and of their sums. Odd limbs have the weight 2^26, whose square is 2X. */
typedef struct {
    wide evens[VECTORS], odds[VECTORS], sums[VECTORS];
} karatsuba;

RK_INLINE lanes even_plus_odd(lanes a) { return a + SHUFFLE(a, a, 2, 3, 0, 1); }

RK_INLINE void karatsuba_finish(pair *out, karatsuba *k) {
    wide column[LIMBS], odd = times_19(IN_ORDER(k->odds[VECTORS - 1]));
    EACH_VECTOR(j) {
        wide even = IN_ORDER(k->evens[j]);
        column[2 * j] = even + bias(2 * j) + odd + odd;
        odd = IN_ORDER(k->odds[j]);
        column[2 * j + 1] = IN_ORDER(k->sums[j]) - (even + odd);
    }
    pair_carry(out, column);
}

/* a stays in registers while a window slides along b. out may be a or b.
 *
 *   in:  size(a) <= 4;  size(b) <= 2, so that 19 times a sum of two limbs fits in 32 bits
 *   out: size 1 */
RK_NOINLINE static void pair_mul(pair *out, const pair *a, const pair *b) {
    karatsuba k;
    lanes x[VECTORS], row[2 * VECTORS - 1];
    EACH_VECTOR(j) x[j] = IN_ORDER(a->limbs[j]);
    RK_UNROLL
    for (int j = 1 - VECTORS; j < VECTORS; j++) {
        lanes y = IN_ORDER(b->limbs[(j + VECTORS) % VECTORS]);
        row[VECTORS - 1 + j] = j < 0 ? y * constants.nineteen : y;
        if (j < 0) continue;
        IN_ORDER(k.evens[j]) = dot(x, row + j, EVEN);
        IN_ORDER(k.odds[j]) = dot(x, row + j, ODD);
    }
    EACH_VECTOR(j) x[j] = even_plus_odd(x[j]);
    RK_UNROLL
    for (int j = 1 - VECTORS; j < VECTORS; j++) {
        lanes y = even_plus_odd(IN_ORDER(b->limbs[(j + VECTORS) % VECTORS]));
        row[VECTORS - 1 + j] = j < 0 ? y * constants.nineteen : y;
        if (j >= 0) IN_ORDER(k.sums[j]) = dot(x, row + j, EVEN) + bias(1);
    }
    karatsuba_finish(out, &k);
}

/* Coefficient k of the square of x, modulo X^5 = 19. */
RK_INLINE wide square_term(const lanes x[VECTORS], lanes nineteen, int k, int half) {
    wide sum = {0};
    EACH_VECTOR(i) {
        int j = (k - i + VECTORS) % VECTORS;
        if (i <= j)
            sum += product(i < j ? x[i] + x[i] : x[i], i > k ? x[j] * nineteen : x[j], half);
    }
    return sum;
}

/* in: size 2.  out: size 1 */
RK_NOINLINE static void pair_square(pair *out, const pair *a) {
    karatsuba k;
    lanes x[VECTORS], nineteen = constants.nineteen;
    EACH_VECTOR(j) x[j] = IN_ORDER(a->limbs[j]);
    EACH_VECTOR(j) {
        IN_ORDER(k.evens[j]) = square_term(x, nineteen, j, EVEN);
        IN_ORDER(k.odds[j]) = square_term(x, nineteen, j, ODD);
    }
    EACH_VECTOR(j) x[j] = even_plus_odd(x[j]);
    EACH_VECTOR(j) IN_ORDER(k.sums[j]) = square_term(x, nineteen, j, EVEN) + bias(1);
    karatsuba_finish(out, &k);
}

/* Multiplies the second element of a pair, with the two lanes on neighbouring columns.
 *
 *   in:  size 2;  out: the second element has size 1 */
RK_NOINLINE static void pair_scale_second(pair *x, const multiplier *m) {
    lanes y[VECTORS], row[2 * VECTORS - 1];
    wide sums[VECTORS], column[LIMBS];
    EACH_VECTOR(j) {
        y[j] = IN_ORDER(x->limbs[j]);
        y[j] = SHUFFLE(y[j], y[j], 1, 1, 3, 3);
    }
    RK_UNROLL
    for (int j = 1 - VECTORS; j < VECTORS; j++) {
        row[VECTORS - 1 + j] = IN_ORDER(m->diagonal[VECTORS - 1 + j]);
        if (j >= 0) IN_ORDER(sums[j]) = dot(y, row + j, EVEN) + dot(y, row + j, ODD);
    }
    EACH_VECTOR(j) {
        wide both = IN_ORDER(sums[j]);
        column[2 * j] = SHUFFLE(both, both, 0, 0) + bias(2 * j);
        column[2 * j + 1] = both + bias(2 * j + 1);
    }
    pair scaled;
    pair_carry(&scaled, column);
    EACH_VECTOR(j) x->limbs[j] = first_and_second(x->limbs[j], scaled.limbs[j]);
}

/* (a, b) -> (anything, 121665 b). Each limb keeps the low bits of its product and takes the high
 * bits of the one below; doubling the odd products lets one shift serve both.
 *
 *   in:  size 2;  out: size 3 */
RK_INLINE void pair_second_times_a24(pair *out, const pair *x) {
    static const volatile lanes factors = {121665, 2 * 121665, 0, 0},
                                a24 = PER_LIMB(121665, 121665);
    lanes high[VECTORS], widening = factors, wrapping = a24, mask = constants.limb_mask;
    EACH_VECTOR(j) {
        lanes limbs = SHUFFLE(x->limbs[j], x->limbs[j], 1, 3, 1, 3);
        high[j] = (lanes)(product(limbs, widening, EVEN) >> 26);
    }
    EACH_VECTOR(j) {
        lanes below = j ? high[j - 1] : wasm_i32x4_mul(high[VECTORS - 1], constants.nineteen);
        out->limbs[j] =
            (wasm_i32x4_mul(x->limbs[j], wrapping) & mask) + SHUFFLE(below, high[j], 2, 2, 4, 4);
    }
}

/* out: size 2 */
RK_NOINLINE static void pair_from_bytes(pair *out, const uint8_t first[32],
                                        const uint8_t second[32]) {
    wide word[4];
    for (int i = 0; i < 4; i += 2) {
        wide a = (wide)wasm_v128_load(first + 8 * i), b = (wide)wasm_v128_load(second + 8 * i);
        word[i] = SHUFFLE(a, b, 0, 2);
        word[i + 1] = SHUFFLE(a, b, 1, 3);
    }
    lanes mask = constants.limb_mask;
    EACH_VECTOR(j) {
        int at = 51 * j / 64, shift = 51 * j % 64;
        wide bits = word[at] >> shift;
        if (shift > 64 - 51) bits |= word[at + 1] << (64 - shift);
        out->limbs[j] = low_words(bits, bits >> 26) & mask;
    }
}

/* Prepares sign * bytes, for sign = +-1. Entries are below 19 * 2^26. */
RK_NOINLINE static void multiplier_from_bytes(multiplier *out, const uint8_t bytes[32],
                                              int32_t sign) {
    pair m;
    pair_from_bytes(&m, bytes, bytes);
    lanes nineteen = constants.nineteen, factors = (lanes){1, 1, 2, 1} * sign;
    EACH_VECTOR(j) {
        lanes below = j ? m.limbs[j - 1] : m.limbs[VECTORS - 1] * nineteen;
        lanes entry = SHUFFLE(m.limbs[j], below, 0, 2, 6, 0) * factors;
        out->diagonal[VECTORS - 1 + j] = entry;
        if (j) out->diagonal[j - 1] = entry * nineteen;
    }
}

/* first / second */
RK_NOINLINE static void pair_to_fraction(fraction *out, const pair *x) {
    RK_NO_UNROLL
    for (int i = 0; i < LIMBS; i++) {
        out->numerator[i] = (int32_t)load_u32((const uint8_t *)x + 8 * i);
        out->denominator[i] = (int32_t)load_u32((const uint8_t *)x + 8 * i + 4);
    }
}
