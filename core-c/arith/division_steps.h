/* The division steps of Bernstein and Yang's constant-time gcd ("safegcd"), for any odd f. They are
 * taken DIGIT_BITS at a time, and the caller applies their effect to its own long numbers. */
#ifndef RK_ARITH_DIVISION_STEPS_H
#define RK_ARITH_DIVISION_STEPS_H

#include "../ct.h"

enum { DIGIT_BITS = 30, DIGIT_MASK = (1 << DIGIT_BITS) - 1 };

/* The effect of n steps: (f, g) <- (u f + v g, q f + r g) / 2^n, where |u| + |v| <= 2^n and
 * |q| + |r| <= 2^n. */
typedef struct {
    int64_t u, v, q, r;
} transition;

enum { BATCH = DIGIT_BITS / 2, FIELD = 20 };

/* A word of three signed fields, each at most 2^BATCH in magnitude: field 1 or field 2. */
RK_INLINE int64_t field_of(int64_t word, int i) {
    int64_t rounded = word + (1 << (FIELD - 1)) + ((int64_t)1 << (2 * FIELD - 1));
    if (i == 2) return rounded >> 2 * FIELD;
    return (rounded >> FIELD & ((1 << FIELD) - 1)) - (1 << (FIELD - 1));
}

/* BATCH division steps, which depend only on that many low bits of f and g. zeta is -delta - 1/2.
 * A step is linear, so one word holds (f, u, v) and another (g, q, r). */
RK_INLINE transition take_batch(int64_t *zeta, int64_t f, int64_t g) {
    /* The masks come from two constants behind value barriers, so that the compiler cannot turn
     * them into branches. */
    const int64_t one = ct_barrier32(1), sign_shift = ct_barrier32(63);
    f = (f & ((1 << BATCH) - 1)) + ((int64_t)1 << (FIELD + BATCH));
    g = (g & ((1 << BATCH) - 1)) + ((int64_t)1 << (2 * FIELD + BATCH));
    RK_NO_UNROLL
    for (int i = 0; i < BATCH; i++) {
        /* If g is odd, f is added to it. If also delta > 0, f is subtracted instead, and f becomes
         * the old g. */
        int64_t positive = *zeta >> sign_shift, odd = -(g & one), swap = positive & odd;
        int64_t sum = g + (((f ^ positive) - positive) & odd);
        f ^= (f ^ g) & swap;
        g = sum >> 1;
        *zeta = (*zeta ^ swap) - 1;
    }
    return (transition){field_of(f, 1), field_of(f, 2), field_of(g, 1), field_of(g, 2)};
}

/* Two batches, from the low digits of f and g. */
RK_INLINE transition take_steps(int64_t *zeta, int64_t f, int64_t g) {
    transition a = take_batch(zeta, f, g);
    transition b = take_batch(zeta, (a.u * f + a.v * g) >> BATCH, (a.q * f + a.r * g) >> BATCH);
    return (transition){b.u * a.u + b.v * a.q, b.u * a.v + b.v * a.r, b.q * a.u + b.r * a.q,
                        b.q * a.v + b.r * a.r};
}

#endif
