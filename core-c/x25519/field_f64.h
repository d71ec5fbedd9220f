/* Arithmetic modulo p on two elements at once, in twelve double-precision limbs.
 *
 * WASM has no one-instruction vector multiply from 32 to 64 bits on x64, and JavaScript has no
 * 64-bit integers, but both multiply doubles at full speed. Limb i is stored with its weight, as a
 * multiple of 2^LIMB_START(i), so products line up without shifts. Every value is an integer of at
 * most 53 significant bits: nothing is subnormal, and only carry_out rounds.
 *
 * The compiler's generic vectors become SIMD128, or scalars in the portable build. */
#include <float.h>

#include "limbs.h"

#if FLT_EVAL_METHOD != 0 || defined(__FAST_MATH__)
#error "the field arithmetic needs strict IEEE 754 doubles"
#endif

typedef double f64x2 __attribute__((vector_size(16)));

/* Two elements, one in each lane. */
typedef struct {
    f64x2 limb[LIMBS];
} pair;

/* One element is *folded* into HALF vectors: vector i holds limbs i and i + HALF. */
enum { HALF = LIMBS / 2 };

/* One element laid out for pair_scale_second: entry LIMBS - 1 + d is folded vector d, where a
 * negative limb number d means limb d + LIMBS times WRAP. */
typedef struct {
    f64x2 diagonal[LIMBS - 1 + HALF];
} multiplier;

/* 2^255 = 19 (mod p) */
#define WRAP 0x13p-255

#define POWER(n) \
    ((double)(1ull << ((n) & 63)) * ((n) & 64 ? 0x1p64 : 1) * ((n) & 128 ? 0x1p128 : 1))
#define WEIGHT(i) POWER(LIMB_START(i))

/* The last bit of this number has the weight of limb i. */
#define ROUNDER(i) (0x1.8p52 * WEIGHT(i))

#define BOTH(x) {x, x}
#define EACH_LOW_LIMB(F) F(0), F(1), F(2), F(3), F(4), F(5)
#define EACH_LIMB(F) EACH_LOW_LIMB(F), F(6), F(7), F(8), F(9), F(10), F(11)
#define PAIR_WEIGHT(i) BOTH(WEIGHT(i))
#define PAIR_ROUNDER(i) BOTH(ROUNDER(i + 1))
#define FOLDED_ROUNDER(i) {ROUNDER(i + 1), ROUNDER(i + 1 + HALF)}

/* Volatile, because engines build a vector constant in several instructions but load it in one. */
static const volatile struct {
    f64x2 weight[LIMBS], rounder[LIMBS], folded_rounder[HALF], wrap, folded_wrap, plus_minus, half;
} constants = {{EACH_LIMB(PAIR_WEIGHT)},
               {EACH_LIMB(PAIR_ROUNDER)},
               {EACH_LOW_LIMB(FOLDED_ROUNDER)},
               BOTH(WRAP),
               {WRAP, 1},
               {1, -1},
               BOTH(0.5)};

RK_INLINE f64x2 both(double x) { return (f64x2){x, x}; }
RK_INLINE f64x2 firsts(f64x2 a, f64x2 b) { return (f64x2){a[0], b[0]}; }
RK_INLINE f64x2 seconds(f64x2 a, f64x2 b) { return (f64x2){a[1], b[1]}; }
RK_INLINE f64x2 swapped(f64x2 a) { return (f64x2){a[1], a[0]}; }

/* Rounds x to a multiple of the next limb's weight, returns that, and leaves the rest in x. */
RK_INLINE f64x2 carry_out(f64x2 *x, f64x2 rounder) {
    f64x2 high = (*x + rounder) - rounder;
    *x -= high;
    return high;
}

/* What leaves the last folded vector, as it enters the first. */
RK_INLINE f64x2 fold_around(f64x2 high) { return swapped(high) * constants.folded_wrap; }

/* The kernels are laid out for the 15 registers that an engine has on x64. Volatile accesses stop
 * the compiler from gathering all loads at the start and all sums at the end, which would spill. */
RK_INLINE f64x2 load(const f64x2 *from) { return *(const volatile f64x2 *)from; }
RK_INLINE void store(f64x2 *to, f64x2 x) { *(volatile f64x2 *)to = x; }

/* Carries along three chains at once, each running one limb into the next.
 *
 *   in:  |columns[i]| < (2^53 - 2^33) * WEIGHT(i)
 *   out: size 1 */
RK_INLINE void pair_carry(pair *out, const f64x2 columns[LIMBS]) {
    enum { CHAIN = 4 };
    f64x2 x[LIMBS];
    RK_UNROLL
    for (int i = 0; i < LIMBS; i++) x[i] = load(&columns[i]);
    RK_UNROLL
    for (int step = 0; step <= CHAIN; step++) {
        RK_UNROLL
        for (int start = 0; start < LIMBS; start += CHAIN) {
            int i = start + step == LIMBS ? 0 : start + step;
            f64x2 high = carry_out(&x[i], constants.rounder[i]);
            if (i == LIMBS - 1)
                x[0] += high * constants.wrap;
            else
                x[i + 1] += high;
            if (step > 1) store(&out->limb[i], x[i]);
            if (step == CHAIN) store(&out->limb[i + 1], x[i + 1]);
        }
    }
}

/* The sum of x[i] * window[HALF - 1 - i]. */
RK_INLINE f64x2 half_column(const f64x2 x[HALF], const f64x2 window[HALF]) {
    f64x2 sum = x[HALF - 1] * window[0];
    RK_UNROLL
    for (int i = 1; i < HALF; i++) sum += x[HALF - 1 - i] * window[i];
    return sum;
}

/* Each half of a stays in registers while a window slides along b. out may be a or b.
 *
 *   in:  size(a) * size(b) <= 8
 *   out: size 1 */
RK_NOINLINE static void pair_mul(pair *out, const pair *a, const pair *b) {
    f64x2 columns[LIMBS];
    RK_UNROLL
    for (int half = 0; half < LIMBS; half += HALF) {
        f64x2 x[HALF], row[HALF - 1 + LIMBS];
        RK_UNROLL
        for (int i = 0; i < HALF; i++) x[i] = load(&a->limb[half + i]);
        RK_UNROLL
        for (int k = 1 - HALF; k < LIMBS; k++) {
            int j = k - half;
            row[HALF - 1 + k] =
                j < 0 ? load(&b->limb[j + LIMBS]) * constants.wrap : load(&b->limb[j]);
            if (k < 0) continue;
            f64x2 sum = half_column(x, row + k);
            store(&columns[k], half ? sum + load(&columns[k]) : sum);
        }
    }
    pair_carry(out, columns);
}

/* in: size 2.  out: size 1 */
RK_NOINLINE static void pair_square(pair *out, const pair *a) {
    f64x2 x[LIMBS], columns[LIMBS];
    RK_UNROLL
    for (int i = 0; i < LIMBS; i++) x[i] = load(&a->limb[i]);
    RK_UNROLL
    for (int k = 0; k < LIMBS; k++) {
        f64x2 sum = both(-0.0);
        if (k % 2 == 0) sum = x[k / 2 + HALF] * x[k / 2 + HALF] * constants.half;
        RK_UNROLL
        for (int i = 0; i < LIMBS; i++)
            if (i > k && 2 * i < k + LIMBS) sum += x[i] * x[k + LIMBS - i];
        if (k < LIMBS - 1) sum *= constants.wrap;
        RK_UNROLL
        for (int i = 0; i < HALF; i++)
            if (2 * i < k) sum += x[i] * x[k - i];
        sum += sum;
        if (k % 2 == 0) sum += x[k / 2] * x[k / 2];
        store(&columns[k], sum);
    }
    pair_carry(out, columns);
}

/* Multiplies the second element of a pair, with both lanes at work on its columns.
 *
 *   in:  size(second) * size(m) <= 8
 *   out: the second element has size 1 */
RK_NOINLINE static void pair_scale_second(pair *x, const multiplier *m) {
    f64x2 columns[HALF], y[HALF];
    RK_UNROLL
    for (int half = 0; half < LIMBS; half += HALF) {
        f64x2 row[2 * HALF - 1];
        RK_UNROLL
        for (int i = 0; i < HALF; i++)
            y[i] = both(((const volatile double *)&x->limb[half + i])[1]);
        RK_UNROLL
        for (int k = 1 - HALF; k < HALF; k++) {
            row[HALF - 1 + k] = load(&m->diagonal[LIMBS - 1 + k - half]);
            if (k < 0) continue;
            f64x2 sum = half_column(y, row + k);
            store(&columns[k], half ? sum + load(&columns[k]) : sum);
        }
    }
    RK_UNROLL
    for (int i = 0; i < HALF; i++) y[i] = load(&columns[i]);
    RK_UNROLL
    for (int step = 0; step <= 2; step++) {
        RK_UNROLL
        for (int start = 0; start < HALF; start += 2) {
            int i = start + step == HALF ? 0 : start + step;
            f64x2 high = carry_out(&y[i], constants.folded_rounder[i]);
            if (i == HALF - 1)
                y[0] += fold_around(high);
            else
                y[i + 1] += high;
        }
    }
    RK_UNROLL
    for (int i = 0; i < HALF; i++) {
        x->limb[i] = firsts(x->limb[i], y[i]);
        x->limb[i + HALF] = (f64x2){x->limb[i + HALF][0], y[i][1]};
    }
}

/* out: size 2 */
RK_NOINLINE static void pair_from_bytes(pair *out, const uint8_t first[32],
                                        const uint8_t second[32]) {
    RK_UNROLL
    for (int i = 0; i < LIMBS; i++)
        out->limb[i] = (f64x2){limb_of(first, i), limb_of(second, i)} * constants.weight[i];
}

/* Prepares sign * bytes, for sign = +-1.  out: size 2 */
RK_NOINLINE static void multiplier_from_bytes(multiplier *out, const uint8_t bytes[32],
                                              int32_t sign) {
    f64x2 *folded = out->diagonal + LIMBS - 1;
    RK_UNROLL
    for (int i = 0; i < HALF; i++) {
        f64x2 weight = firsts(constants.weight[i], constants.weight[i + HALF]) * both(sign);
        f64x2 limbs = (f64x2){limb_of(bytes, i), limb_of(bytes, i + HALF)} * weight;
        folded[i] = limbs;
        folded[i - HALF] = fold_around(limbs);
        if (i > 0) folded[i - LIMBS] = limbs * constants.wrap;
    }
}

/* first / second. Adding the rounder leaves a limb's integer in the low word of the double. */
static void pair_to_fraction(fraction *out, const pair *x) {
    RK_NO_UNROLL
    for (int i = 0; i < LIMBS; i++) {
        f64x2 shifted = x->limb[i] + constants.weight[i] * both(ROUNDER(0));
        out->numerator[i] = (int32_t)load_u32(&shifted);
        out->denominator[i] = (int32_t)load_u32((const uint8_t *)&shifted + 8);
    }
}
