/* The field of field.h in full 64-bit words, for targets that have a wide product.
 * R = 2^(64 * LIMBS), and every function takes and gives elements in [0, p). */
#ifndef RK_NIST_FIELD_WORDS_H
#define RK_NIST_FIELD_WORDS_H

#include "../arith/carry.h"
#include "../ct.h"

#define COLUMN_BITS 128
typedef uint64_t limb;

#include CURVE_PARAMETERS

_Static_assert(2 * LIMBS <= MAX_CHAIN && LIMBS % 2 == 0, "what carry.h can add and subtract");

typedef struct {
    limb limbs[LIMBS];
} fe;

/* Adds p where the mask is all ones, and returns the carry. */
RK_INLINE limb add_modulus_if(limb *out, const limb *a, limb mask) {
    limb addend[LIMBS];
    /* The barrier keeps each `and`, which overwrites the carry flag, ahead of the additions. */
    EACH_LIMB(i) addend[i] = ct_barrier64(MODULUS[i] & mask);
    return add_words(out, a, addend, LIMBS, 0);
}

/* Word by word: gcc would otherwise gather the words into a vector, which is slower. */
RK_INLINE void store(fe *out, const limb *words) {
    volatile limb *target = out->limbs;
    EACH_LIMB(i) target[i] = words[i];
}

/* out = a + top R - b, plus p if that is negative.  in: that is in [-p, p) */
RK_INLINE void subtract(fe *out, const limb *a, limb top, const limb *b) {
    limb difference[LIMBS];
    const limb negative = ct_barrier64(sub_words(difference, a, b, LIMBS, top));
    add_modulus_if(difference, difference, negative);
    store(out, difference);
}

/* out = a + b mod p.  in: a + b < 2p */
RK_INLINE void add_reduced(fe *out, const limb *a, const limb *b) {
    limb sum[LIMBS];
    const limb carry = add_words(sum, a, b, LIMBS, 0);
    subtract(out, sum, carry, MODULUS);
}

RK_INLINE void fe_add(fe *out, const fe *a, const fe *b) { add_reduced(out, a->limbs, b->limbs); }
RK_INLINE void fe_sub(fe *out, const fe *a, const fe *b) { subtract(out, a->limbs, 0, b->limbs); }
RK_INLINE void fe_sum(fe *out, const fe *a, const fe *b) { fe_add(out, a, b); }
RK_INLINE void fe_difference(fe *out, const fe *a, const fe *b) { fe_sub(out, a, b); }

RK_INLINE void fe_sub_both(fe *out, const fe *a, const fe *b, const fe *c) {
    fe first;
    fe_sub(&first, a, b);
    fe_sub(out, &first, c);
}

/* Adding p to an odd a makes it even, and half of that is below p. */
RK_INLINE void fe_three_halves(fe *out, const fe *a) {
    limb even[LIMBS + 1], half[LIMBS];
    even[LIMBS] = add_modulus_if(even, a->limbs, ct_barrier64(0 - (a->limbs[0] & 1)));
    EACH_LIMB(i) half[i] = ct_barrier64(even[i] >> 1 | even[i + 1] << 63);
    add_reduced(out, a->limbs, half);
}

RK_INLINE void fe_negate_if(fe *a, uint32_t mask) {
    const limb wide_mask = (limb)(int32_t)mask;
    fe kept, negated;
    EACH_LIMB(i) {
        kept.limbs[i] = a->limbs[i] & ~wide_mask;
        negated.limbs[i] = a->limbs[i] & wide_mask;
    }
    fe_sub(a, &kept, &negated);
}

/* row = m * the `count` words of a. The product has count + 1 words. */
RK_INLINE void multiply_row(limb *row, limb m, const limb *a, int count) {
    limb high[LIMBS];
    EACH_LIMB(i) {
        if (i < count) row[i] = word_product(&high[i], m, a[i]);
    }
    row[count] = add_words(row + 1, row + 1, high, count - 1, high[count - 1]);
}

/* total += m * the `count` words of a. total has `count` words before, and one more after. */
RK_INLINE void add_row(limb *total, limb m, const limb *a, int count) {
    limb row[LIMBS + 1];
    multiply_row(row, m, a, count);
    total[count] = add_words(total, total, row, count, row[count]);
}

/* out = m * SPARSE / 2^64, rounded down. Written so that the compiler drops the words of zero. */
RK_INLINE void sparse_multiple(limb *out, limb m) {
    unsigned __int128 product = 0;
    EACH_LIMB(i) {
        product = (unsigned __int128)m * SPARSE[i] + (limb)(product >> 64);
        if (i > 0) out[i - 1] = (limb)product;
    }
    out[LIMBS - 1] = (limb)(product >> 64);
}

/* out = t / R mod p.  in: t < p R, in 2 * LIMBS words
 *
 * Each round takes the lower half, w, to (w + m p) / 2^64, for the m that makes the division exact.
 * That is below R, so it can be computed modulo R. After the last round it is at most p, and the
 * upper half is below p. m p comes from SPARSE, which has few words that are not zero. */
RK_INLINE void reduce(fe *out, const limb *t) {
    limb w[LIMBS], multiple[LIMBS];
    EACH_LIMB(i) w[i] = t[i];
    EACH_LIMB(round) {
        const limb m = w[0] * MINUS_INVERSE;
        sparse_multiple(multiple, m);
        EACH_LIMB(i) w[i] = i + 1 < LIMBS ? w[i + 1] : 0;
        if (MINUS_INVERSE == 1) {
            /* SPARSE is p + 1, and m is the word that w has lost. */
            add_words(w, w, multiple, LIMBS, 0);
        } else {
            /* SPARSE is R - p. Its multiple and w have lost equal words, so nothing is borrowed. */
            w[LIMBS - 1] = m;
            sub_words(w, w, multiple, LIMBS, 0);
        }
    }
    add_reduced(out, w, t + LIMBS);
}

RK_NOINLINE static void fe_mul(fe *out, const fe *a, const fe *b) {
    limb t[2 * LIMBS];
    multiply_row(t, b->limbs[0], a->limbs, LIMBS);
    EACH_LIMB(i) {
        if (i > 0) add_row(t + i, b->limbs[i], a->limbs, LIMBS);
    }
    reduce(out, t);
}

/* Twice the products of different words, and then the squares. */
RK_NOINLINE static void fe_square(fe *out, const fe *a) {
    const limb *x = a->limbs;
    limb t[2 * LIMBS] = {0}, squares[2 * LIMBS];
    multiply_row(t + 1, x[0], x + 1, LIMBS - 1);
    EACH_LIMB(i) {
        if (i > 0 && i < LIMBS - 1) add_row(t + 2 * i + 1, x[i], x + i + 1, LIMBS - 1 - i);
    }
    t[2 * LIMBS - 1] = add_words(t + 1, t + 1, t + 1, 2 * LIMBS - 2, 0);
    EACH_LIMB(i) squares[2 * i] = word_product(&squares[2 * i + 1], x[i], x[i]);
    t[0] = squares[0];
    add_words(t + 1, t + 1, squares + 1, 2 * LIMBS - 1, 0);
    reduce(out, t);
}

RK_INLINE void fe_from_words(fe *out, const uint32_t words[WORDS]) { rk_copy(out, words, BYTES); }
RK_INLINE void fe_to_words(uint32_t words[WORDS], const fe *a) { rk_copy(words, a, BYTES); }

#endif
