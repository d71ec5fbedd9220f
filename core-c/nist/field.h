/* Arithmetic modulo a curve's prime p, in signed limbs with spare bits. Products are Montgomery's,
 * with R = 2^(LIMBS * LIMB_BITS) >= 32 p. p has few digits that are not zero, so reduction is
 * cheap.
 *
 * An element is *tight* if its value is in (-2p, 2p), and each limb but the top is within
 * LIMB_SLACK of [0, 2^LIMB_BITS). Every function takes and gives tight elements, except that
 * fe_sum and fe_difference skip the carries. What those two give may only be multiplied, and a sum
 * only by something that is not a sum. An output may be one of the inputs. */
#ifndef RK_NIST_FIELD_H
#define RK_NIST_FIELD_H

#include "../ct.h"
#include "limbs.h"

enum { WORDS = BYTES / 4, TOP = LIMBS - 1, TOP_BITS = 8 * BYTES - TOP * LIMB_BITS };

typedef struct {
    limb limbs[LIMBS];
} fe;

static const fe ZERO = {{0}}, ONE = {{1}};

RK_INLINE void fe_sum(fe *out, const fe *a, const fe *b) {
    EACH_LIMB(i) out->limbs[i] = a->limbs[i] + b->limbs[i];
}

RK_INLINE void fe_difference(fe *out, const fe *a, const fe *b) {
    EACH_LIMB(i) out->limbs[i] = a->limbs[i] - b->limbs[i];
}

/* out = i a + j b + k c, for |i| + |j| + |k| <= MAX_WEIGHT.
 *
 * The top limb tells how many times p goes into the total, to within a small part of p, and that
 * multiple is taken out. Then each limb passes its carry to the next, all at once. */
RK_INLINE void fe_mix3(fe *out, int i, const fe *a, int j, const fe *b, int k, const fe *c) {
    roomy total[LIMBS], carry = 0;
    EACH_LIMB(n)
    total[n] = i * (roomy)a->limbs[n] + j * (roomy)b->limbs[n] + k * (roomy)c->limbs[n];
    const roomy quotient = total[TOP] >> TOP_BITS;
    EACH_LIMB(n) {
        const roomy rest = total[n] - quotient * MODULUS[n];
        out->limbs[n] = (limb)((n < TOP ? rest & LIMB_MASK : rest) + carry);
        carry = rest >> LIMB_BITS;
    }
}

/* out = i a + j b */
RK_INLINE void fe_mix2(fe *out, int i, const fe *a, int j, const fe *b) {
    fe_mix3(out, i, a, j, b, 0, &ZERO);
}

/* Column k of a * b, or of a * a, in which each cross term comes twice. */
RK_INLINE column product_column(const factor *a, const factor *b, int k, bool is_square) {
    column sum = 0;
    EACH_LIMB(i) {
        const int j = k - i;
        if (j < 0 || j > TOP || (is_square && j < i)) continue;
        sum += (column)a[i] * (is_square && j > i ? 2 * b[j] : b[j]);
    }
    return sum;
}

/* out = (a b + m p) / R, for the m in [0, R) that makes the division exact. Each of the first
 * LIMBS columns decides one limb of m.  in: |a|, |b| < 4p;  out: -p/2 < out < 3p/2 */
RK_INLINE void montgomery(fe *out, const fe *a, const fe *b, bool is_square) {
    factor x[LIMBS], y[LIMBS], m[LIMBS];
    EACH_LIMB(i) {
        x[i] = a->limbs[i];
        y[i] = b->limbs[i];
    }
    column carry = 0;
    RK_UNROLL
    for (int k = 0; k < 2 * LIMBS - 1; k++) {
        column sum = product_column(x, y, k, is_square);
        EACH_LIMB(j) {
            const bool reaches = j > 0 && j <= k && k - j < LIMBS;
            if (reaches && MODULUS[j] != 0) sum += (column)m[k - j] * MODULUS[j];
        }
        sum += carry;
        if (k < LIMBS) {
            m[k] = clearing_multiple(sum);
            /* Where p ends in -1, this would only clear the bits that column_high drops. */
            if (MODULUS[0] != -1) sum += (column)m[k] * MODULUS[0];
        } else {
            out->limbs[k - LIMBS] = (limb)column_low(sum);
        }
        carry = column_high(sum);
    }
    out->limbs[TOP] = (limb)carry;
}

RK_NOINLINE static void fe_mul(fe *out, const fe *a, const fe *b) { montgomery(out, a, b, false); }
RK_NOINLINE static void fe_square(fe *out, const fe *a) { montgomery(out, a, a, true); }

/* out = R^2 / a, the inverse under Montgomery's product, as the power p - 2. ones[k] is the power
 * whose exponent is 2^k ones, and INVERSION spells p - 2 in such runs. */
static void fe_invert(fe *out, const fe *a) {
    fe ones[LONGEST_RUN + 1];
    ones[0] = *a;
    RK_NO_UNROLL
    for (int k = 0; k < LONGEST_RUN; k++) {
        ones[k + 1] = ones[k];
        RK_NO_UNROLL
        for (int i = 0; i < 1 << k; i++) fe_square(&ones[k + 1], &ones[k + 1]);
        fe_mul(&ones[k + 1], &ones[k + 1], &ones[k]);
    }
    *out = ones[LONGEST_RUN];
    RK_NO_UNROLL
    for (size_t step = 0; step < INVERSION_STEPS; step++) {
        RK_NO_UNROLL
        for (int i = 0; i < INVERSION[step].shift; i++) fe_square(out, out);
        fe_mul(out, out, &ones[INVERSION[step].run]);
    }
}

/* The value in [0, p), with each limb in [0, 2^LIMB_BITS). It takes p away, which leaves a value
 * in (-3p, p), and then three times adds p if the value is negative. */
RK_NOINLINE static void fe_canonical(fe *out, const fe *a) {
    *out = *a;
    limb multiple = -1;
    RK_NO_UNROLL
    for (int pass = 0; pass < 4; pass++) {
        limb carry = 0;
        EACH_LIMB(i) {
            carry += out->limbs[i] + multiple * MODULUS[i];
            out->limbs[i] = i < TOP ? carry & LIMB_MASK : carry;
            carry >>= LIMB_BITS;
        }
        multiple = (limb)ct_barrier32((uint32_t)carry >> 31);
    }
}

/* 1 if a is a multiple of p, else 0. */
static limb fe_is_zero(const fe *a) {
    fe canonical;
    fe_canonical(&canonical, a);
    limb any = 0;
    EACH_LIMB(i) any |= canonical.limbs[i];
    return (limb)ct_barrier32((uint32_t)((any - 1) >> LIMB_BITS) & 1);
}

/* From 32-bit words, lowest first. */
RK_NOINLINE static void fe_from_words(fe *out, const uint32_t words[WORDS]) {
    EACH_LIMB(i) {
        uint64_t bits = 0;
        RK_UNROLL
        for (int w = 0; w < WORDS; w++) {
            const int offset = 32 * w - LIMB_BITS * i;
            if (offset >= 0 && offset < LIMB_BITS) bits |= (uint64_t)words[w] << offset;
            if (offset < 0 && offset > -32) bits |= words[w] >> -offset;
        }
        out->limbs[i] = (limb)(bits & LIMB_MASK);
    }
}

/* The canonical value, big-endian. */
RK_NOINLINE static void fe_to_bytes(uint8_t bytes[BYTES], const fe *a) {
    fe canonical;
    fe_canonical(&canonical, a);
    uint64_t pending = 0;
    int held = 0, next = 0;
    RK_NO_UNROLL
    for (int i = BYTES - 1; i >= 0; i--) {
        if (held < 8) {
            pending |= (uint64_t)canonical.limbs[next++] << held;
            held += LIMB_BITS;
        }
        bytes[i] = (uint8_t)pending;
        pending >>= 8;
        held -= 8;
    }
}

#endif
