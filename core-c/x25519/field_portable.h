/* Arithmetic modulo p in twelve double-precision limbs, with the interface of field_simd128.h.
 *
 * This build becomes the JavaScript backend, where doubles are the widest fast multiplication.
 * Limb i is stored with its weight, as a multiple of 2^LIMB_START(i), so products line up without
 * shifts. Every value is an integer of at most 53 significant bits: nothing is subnormal, and only
 * carry_out rounds. */
#include <float.h>

#include "limbs.h"

#if FLT_EVAL_METHOD != 0 || defined(__FAST_MATH__)
#error "the field arithmetic needs strict IEEE 754 doubles"
#endif

enum { VECTORS = LIMBS };

typedef double lanes __attribute__((vector_size(16)));

/* Two elements, one in each lane. */
typedef struct {
    lanes limbs[VECTORS];
} pair;

/* The second element is the factor for pair_scale_second. */
typedef pair multiplier;

/* 2^255 = 19 (mod p) */
#define WRAP 0x13p-255

/* 2^LIMB_START(i) */
static const double WEIGHT[LIMBS + 1] = {0x1p0,   0x1p22,  0x1p43,  0x1p64,  0x1p85,
                                         0x1p107, 0x1p128, 0x1p149, 0x1p170, 0x1p192,
                                         0x1p213, 0x1p234, 0x1p255};

/* The last bit of this number has the weight of limb i. */
RK_INLINE double rounder(int i) { return 0x1.8p52 * WEIGHT[i]; }

RK_INLINE lanes swapped(lanes a) { return (lanes){a[1], a[0]}; }
RK_INLINE lanes first_and_second(lanes a, lanes b) { return (lanes){a[0], b[1]}; }
RK_INLINE lanes firsts(lanes a, lanes b) { return (lanes){a[0], b[0]}; }
RK_INLINE lanes seconds(lanes a, lanes b) { return (lanes){a[1], b[1]}; }

RK_INLINE lanes choose(lanes a, lanes b, uint32_t take_b) {
    return a * (double)(int32_t)(take_b ^ 1) + b * (double)(int32_t)take_b;
}

/* Takes from limb i its nearest multiple of the next weight, and returns that for the next limb. */
RK_INLINE double carry_out(double *limb, int i) {
    double high = (*limb + rounder(i + 1)) - rounder(i + 1);
    *limb -= high;
    return i == LIMBS - 1 ? high * WRAP : high;
}

/* Carries along three chains at once, each running one limb into the next.
 *
 *   in:  the columns of a product of sizes 4 and 2: below 2^52 times their weight, the last 2^48
 *   out: size 1 */
RK_INLINE void carry(double *out, double column[LIMBS]) {
    enum { CHAIN = 4 };
    RK_UNROLL
    for (int step = 0; step <= CHAIN; step++) {
        RK_UNROLL
        for (int start = 0; start < LIMBS; start += CHAIN) {
            int i = start + step == LIMBS ? 0 : start + step;
            double high = carry_out(&column[i], i);
            column[i == LIMBS - 1 ? 0 : i + 1] += high;
        }
    }
    EACH_VECTOR(i) out[2 * i] = column[i];
}

/* One element of a pair, whose limb i is then at [2 * i]. */
RK_INLINE double *element(const pair *x, int lane) { return (double *)x + lane; }

/* A square takes each product of two different limbs once, doubled. */
RK_INLINE void multiply_limbs(double *out, const double *a, const double *b, bool square) {
    double column[LIMBS];
    EACH_VECTOR(k) {
        column[k] = -0.0; /* adding to this costs nothing */
        EACH_VECTOR(i) {
            int j = i > k ? k - i + LIMBS : k - i;
            if (square && i > j) continue;
            double left = square && i < j ? 2 * a[2 * i] : a[2 * i];
            column[k] += left * (i > k ? b[2 * j] * WRAP : b[2 * j]);
        }
    }
    carry(out, column);
}

RK_NOINLINE static void element_mul(double *out, const double *a, const double *b) {
    multiply_limbs(out, a, b, false);
}

RK_NOINLINE static void element_square(double *out, const double *a) {
    multiply_limbs(out, a, a, true);
}

/* in: size(a) <= 4, size(b) <= 2.  out: size 1, and may be a or b */
RK_INLINE void pair_mul(pair *out, const pair *a, const pair *b) {
    for (int i = 0; i < 2; i++) element_mul(element(out, i), element(a, i), element(b, i));
}

/* in: size 2.  out: size 1 */
RK_INLINE void pair_square(pair *out, const pair *a) {
    for (int i = 0; i < 2; i++) element_square(element(out, i), element(a, i));
}

/* in: size 2.  out: the second element has size 1 */
RK_INLINE void pair_scale_second(pair *x, const multiplier *m) {
    element_mul(element(x, 1), element(x, 1), element(m, 1));
}

/* (a, b) -> (anything, 121665 b), with one carry out of each limb.  in: size 2.  out: size 3 */
RK_INLINE void pair_second_times_a24(pair *out, const pair *x) {
    double low[LIMBS], high[LIMBS];
    EACH_VECTOR(i) {
        low[i] = 121665 * x->limbs[i][1];
        high[i] = carry_out(&low[i], i);
    }
    EACH_VECTOR(i) out->limbs[i] = (lanes){0, low[i] + high[i ? i - 1 : LIMBS - 1]};
}

/* out: size 2 */
static void pair_from_bytes(pair *out, const uint8_t first[32], const uint8_t second[32]) {
    for (int i = 0; i < LIMBS; i++)
        out->limbs[i] = (lanes){limb_of(first, i), limb_of(second, i)} * WEIGHT[i];
}

/* Prepares sign * bytes, for sign = +-1. */
static void multiplier_from_bytes(multiplier *out, const uint8_t bytes[32], int32_t sign) {
    for (int i = 0; i < LIMBS; i++)
        out->limbs[i] = (lanes){0, sign * limb_of(bytes, i) * WEIGHT[i]};
}

/* first / second. Adding the rounder leaves a limb's integer in the low word of the double. */
static void pair_to_fraction(fraction *out, const pair *x) {
    for (int i = 0; i < LIMBS; i++) {
        double first = x->limbs[i][0] + rounder(i), second = x->limbs[i][1] + rounder(i);
        out->numerator[i] = (int32_t)load_u32(&first);
        out->denominator[i] = (int32_t)load_u32(&second);
    }
}
