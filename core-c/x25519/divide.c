/* Division modulo p by the constant-time gcd of Bernstein and Yang ("safegcd").
 *
 * It starts from (f, g) = (p, denominator) and (d, e) = (0, numerator), and keeps
 *
 *   d * denominator = f * numerator,   e * denominator = g * numerator   (mod p)
 *
 * while division steps drive g to 0 and f to +-1, so that +-d is the quotient. With delta starting
 * at 1/2, 590 steps are enough for any 0 <= g <= f < 2^256 (Wuille's bound). We take 600. */
#include "../arith/division_steps.h"
#include "limbs.h"

enum { DIGITS = 9, ROUNDS = 20 };
enum { TOP = DIGITS - 1, TOP_BITS = 255 - TOP * DIGIT_BITS };

/* 19 * INVERSE_OF_19 = 1 (mod 2^30) */
enum { INVERSE_OF_19 = 0x286bca1b };
_Static_assert((19u * INVERSE_OF_19 & DIGIT_MASK) == 1, "not the inverse");

/* The top digit is signed. The others are in [0, 2^30). */
typedef struct {
    int32_t digit[DIGITS];
} integer;

/* x <- factor * x - multiple * p, for |factor| = 1 and |multiple| < 2^15. */
static void combine(integer *x, int32_t factor, int32_t multiple) {
    int32_t carry = 19 * multiple;
    for (int i = 0; i < TOP; i++) {
        carry += factor * x->digit[i];
        x->digit[i] = carry & DIGIT_MASK;
        carry >>= DIGIT_BITS;
    }
    x->digit[TOP] = factor * x->digit[TOP] + carry - multiple * (1 << TOP_BITS);
}

/* x <- sign * x mod p, in [0, p), for |x| < 2^267. */
RK_NOINLINE static void reduce(integer *x, int32_t sign) {
    combine(x, sign, 0);
    /* Subtracting (floor(x / 2^255) + 1) p leaves -p - 2^17 < x < 2^17. */
    combine(x, 1, (x->digit[TOP] >> TOP_BITS) + 1);
    for (int i = 0; i < 2; i++)
        combine(x, 1, (int32_t)ct_barrier32((uint32_t)(x->digit[TOP] >> 31)));
}

RK_NOINLINE static void from_limbs(integer *x, const int32_t limbs[LIMBS]) {
    int64_t pending = 0;
    int done = 0;
    for (int i = 0; i < LIMBS; i++) {
        if (LIMB_START(i) >= DIGIT_BITS * (done + 1)) {
            x->digit[done++] = (int32_t)(pending & DIGIT_MASK);
            pending >>= DIGIT_BITS;
        }
        pending += limbs[i] * ((int64_t)1 << (LIMB_START(i) - DIGIT_BITS * done));
    }
    x->digit[TOP - 1] = (int32_t)(pending & DIGIT_MASK);
    x->digit[TOP] = (int32_t)(pending >> DIGIT_BITS);
    reduce(x, 1);
}

/* in: x in [0, p) */
RK_NOINLINE static void to_bytes(uint8_t out[32], const integer *x) {
    RK_NO_UNROLL
    for (int i = 0; i < 8; i++) {
        uint32_t low = (uint32_t)x->digit[i] >> 2 * i;
        store_u32(out + 4 * i, low | (uint32_t)x->digit[i + 1] << (DIGIT_BITS - 2 * i));
    }
}

void x25519_encode(uint8_t out[32], const int32_t limbs[LIMBS]) {
    integer x;
    from_limbs(&x, limbs);
    to_bytes(out, &x);
}

/* (x, y) <- (u x + v y, q x + r y) / 2^30 (mod p). The division is made exact by adding m p with
 * 0 <= m < 2^30, so the larger magnitude grows by less than p. For f and g, m is always 0. */
RK_INLINE void apply(integer *x, integer *y, transition t, bool modular) {
    int64_t new_x = t.u * x->digit[0] + t.v * y->digit[0];
    int64_t new_y = t.q * x->digit[0] + t.r * y->digit[0];
    int64_t m_x = modular ? (uint32_t)new_x * INVERSE_OF_19 & DIGIT_MASK : 0;
    int64_t m_y = modular ? (uint32_t)new_y * INVERSE_OF_19 & DIGIT_MASK : 0;
    new_x -= 19 * m_x;
    new_y -= 19 * m_y;
    for (int i = 1; i < DIGITS; i++) {
        new_x = (new_x >> DIGIT_BITS) + t.u * x->digit[i] + t.v * y->digit[i];
        new_y = (new_y >> DIGIT_BITS) + t.q * x->digit[i] + t.r * y->digit[i];
        if (i == TOP) {
            new_x += m_x << TOP_BITS;
            new_y += m_y << TOP_BITS;
        }
        x->digit[i - 1] = (int32_t)(new_x & DIGIT_MASK);
        y->digit[i - 1] = (int32_t)(new_y & DIGIT_MASK);
    }
    x->digit[TOP] = (int32_t)(new_x >> DIGIT_BITS);
    y->digit[TOP] = (int32_t)(new_y >> DIGIT_BITS);
}

void x25519_divide(uint8_t out[32], const fraction *u) {
    integer f = {{0}}, g, d = {{0}}, e;
    combine(&f, 1, -1);
    from_limbs(&g, u->denominator);
    from_limbs(&e, u->numerator);
    int64_t zeta = -1;
    for (int round = 0; round < ROUNDS; round++) {
        transition t = take_steps(&zeta, f.digit[0], g.digit[0]);
        apply(&f, &g, t, false);
        apply(&d, &e, t, true);
    }
    reduce(&d, (int32_t)ct_barrier32((uint32_t)(f.digit[TOP] >> 31)) | 1);
    to_bytes(out, &d);
}
