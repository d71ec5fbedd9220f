/* The field of field.h in signed limbs with spare bits, for targets that have no wide product.
 * R = 2^(LIMBS * LIMB_BITS) >= 32 p. p has few digits that are not zero, so reduction is cheap.
 *
 * An element is *tight* if its value is in (-2p, 2p), and each limb but the top is within
 * LIMB_SLACK of [0, 2^LIMB_BITS). Every function takes and gives tight elements, except that
 * fe_sum and fe_difference skip the carries. */
#ifndef RK_NIST_FIELD_LIMBS_H
#define RK_NIST_FIELD_LIMBS_H

#include "../ct.h"
#include "limbs.h"

enum { TOP = LIMBS - 1, TOP_BITS = 8 * BYTES - TOP * LIMB_BITS };

typedef struct {
    limb limbs[LIMBS];
} fe;

RK_INLINE void fe_sum(fe *out, const fe *a, const fe *b) {
    EACH_LIMB(i) out->limbs[i] = a->limbs[i] + b->limbs[i];
}

RK_INLINE void fe_difference(fe *out, const fe *a, const fe *b) {
    EACH_LIMB(i) out->limbs[i] = a->limbs[i] - b->limbs[i];
}

/* Makes a total tight, if it is no larger than a sum or difference of MAX_WEIGHT tight elements.
 *
 * The top limb tells how many times p goes into the total, to within a small part of p, and that
 * multiple is taken out. Then each limb passes its carry to the next, all at once. */
RK_INLINE void tighten(fe *out, const limb total[LIMBS]) {
    const limb quotient = total[TOP] >> TOP_BITS;
    limb carry = 0;
    EACH_LIMB(i) {
        const limb rest = total[i] - quotient * MODULUS[i];
        out->limbs[i] = (i < TOP ? rest & LIMB_MASK : rest) + carry;
        carry = rest >> LIMB_BITS;
    }
}

RK_NOINLINE static void fe_add(fe *out, const fe *a, const fe *b) {
    limb total[LIMBS];
    EACH_LIMB(i) total[i] = a->limbs[i] + b->limbs[i];
    tighten(out, total);
}

RK_NOINLINE static void fe_sub(fe *out, const fe *a, const fe *b) {
    limb total[LIMBS];
    EACH_LIMB(i) total[i] = a->limbs[i] - b->limbs[i];
    tighten(out, total);
}

RK_NOINLINE static void fe_sub_both(fe *out, const fe *a, const fe *b, const fe *c) {
    limb total[LIMBS];
    EACH_LIMB(i) total[i] = a->limbs[i] - b->limbs[i] - c->limbs[i];
    tighten(out, total);
}

/* Adding p to an odd a makes it even. Each limb is halved, and takes the next one's low bit. */
RK_NOINLINE static void fe_three_halves(fe *out, const fe *a) {
    const limb odd = (limb)ct_barrier32(0 - (ct_barrier32((uint32_t)a->limbs[0]) & 1));
    limb even[LIMBS], total[LIMBS];
    EACH_LIMB(i) even[i] = a->limbs[i] + (MODULUS[i] & odd);
    EACH_LIMB(i) {
        total[i] = a->limbs[i] + (even[i] >> 1);
        if (i < TOP) total[i] += (even[i + 1] & 1) << (LIMB_BITS - 1);
    }
    tighten(out, total);
}

RK_INLINE void fe_negate_if(fe *a, uint32_t mask) {
    limb total[LIMBS];
    EACH_LIMB(i) total[i] = (a->limbs[i] ^ (limb)mask) - (limb)mask;
    tighten(a, total);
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
        x[i] = a->limbs[i] * COLUMN_UNIT;
        y[i] = b->limbs[i];
    }
    column carry = 0;
    RK_UNROLL
    for (int k = 0; k < 2 * LIMBS - 1; k++) {
        column sum = product_column(x, y, k, is_square);
        EACH_LIMB(j) {
            const bool reaches = j > 0 && j <= k && k - j < LIMBS;
            if (reaches && MODULUS[j] != 0) sum += (column)m[k - j] * (MODULUS[j] * COLUMN_UNIT);
        }
        sum += carry * COLUMN_UNIT;
        if (k < LIMBS) {
            m[k] = clearing_multiple(sum);
            /* Where p ends in -1, this would only clear the bits that column_high drops. */
            if (MODULUS[0] != -1) sum += (column)m[k] * (MODULUS[0] * COLUMN_UNIT);
        } else {
            out->limbs[k - LIMBS] = (limb)column_low(sum);
        }
        carry = column_high(sum);
    }
    out->limbs[TOP] = (limb)carry;
}

RK_NOINLINE static void fe_mul(fe *out, const fe *a, const fe *b) { montgomery(out, a, b, false); }
RK_NOINLINE static void fe_square(fe *out, const fe *a) { montgomery(out, a, a, true); }

/* The value in [0, p), with each limb in [0, 2^LIMB_BITS). It takes p away, which leaves a value
 * in (-3p, p), and then three times adds p if the value is negative. */
RK_INLINE void fe_canonical(fe *out, const fe *a) {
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

RK_NOINLINE static void fe_to_words(uint32_t words[WORDS], const fe *a) {
    fe canonical;
    fe_canonical(&canonical, a);
    uint64_t pending = 0;
    int held = 0, next = 0;
    RK_NO_UNROLL
    for (int i = 0; i < WORDS; i++) {
        RK_NO_UNROLL
        for (; held < 32; held += LIMB_BITS) pending |= (uint64_t)canonical.limbs[next++] << held;
        words[i] = (uint32_t)pending;
        pending >>= 32;
        held -= 32;
    }
}

#endif
