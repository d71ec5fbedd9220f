/* The two scalar multiplications, for any scalar of BYTES big-endian bytes. A product of infinity
 * comes out as (0, 0).
 *
 * Both write the scalar, modulo n, as the sum of +-2^i over every i below BITS. No digit is zero,
 * so no table holds infinity. A *term* is a table's entry, or its negative.
 *
 * Why add_distinct meets no exception. Each multiplication keeps a total a P, and adds a term t P.
 * P has order n, so the formulas fail only if n divides a, t, a + t or a - t. Each of these four
 * numbers is a sum of +-2^j over some distinct j, because every digit is used once, and all that
 * have been used still await the same number of doublings. Such a sum is not 0, as its largest
 * power exceeds all the others together. So n cannot divide it while its magnitude is below n.
 * Each multiplication shows that this holds for every addition but its last. The last can be a
 * doubling or give infinity, and is add_complete. Its total is finite, being the sum that the
 * addition before it gave, or a double of that. */
#ifndef RK_NIST_MULTIPLY_H
#define RK_NIST_MULTIPLY_H

#include "complete.h"

enum { BITS = 8 * BYTES };

/* Bit i is set if 2^i is added, and clear if it is subtracted. */
typedef struct {
    uint32_t words[WORDS];
} signs;

/* Signs s stand for 2s + 1 - 2^BITS, so they can give any odd number of magnitude below 2^BITS. An
 * odd scalar k is one, and for an even one k - n is. Adding 2^BITS to that number, and
 * dropping its lowest bit, gives s. */
RK_NOINLINE static void recode(signs *s, const uint8_t scalar[BYTES]) {
    const uint32_t even = ct_barrier32((ct_barrier32(scalar[BYTES - 1]) & 1) - 1);
    uint32_t odd[WORDS + 1], borrow = 0;
    RK_NO_UNROLL
    for (int i = 0; i < WORDS; i++) {
        const uint32_t a = word_of(scalar, i), b = word_of(ORDER_BYTES, i) & even;
        odd[i] = a - b - borrow;
        borrow = ((~a & b) | (~(a ^ b) & odd[i])) >> 31;
    }
    odd[WORDS] = 1 - borrow;
    RK_NO_UNROLL
    for (int i = 0; i < WORDS; i++) s->words[i] = odd[i] >> 1 | odd[i + 1] << 31;
}

/* A point in a table: the words of x, and then those of y. */
typedef uint32_t entry[2 * WORDS];

/* Reads every entry of a table, and keeps the one at `index`. If this is inlined, gcc keeps
 * `found` in memory. */
RK_NOINLINE static void look_up(entry out, const entry *table, uint32_t entries, uint32_t index) {
    enum { VECTORS = 2 * WORDS / V32_LANES };
    _Static_assert(VECTORS * V32_LANES == 2 * WORDS, "an entry is whole vectors");
    v32 found[VECTORS];
    RK_UNROLL
    for (int j = 0; j < VECTORS; j++) found[j] = v32_splat(0);
    RK_NO_UNROLL
    for (uint32_t i = 0; i < entries; i++) {
        const v32 match =
            v32_splat((int32_t)ct_barrier32(0 - ((ct_barrier32(index ^ i) - 1) >> 31)));
        RK_UNROLL
        for (int j = 0; j < VECTORS; j++)
            found[j] = v32_or(found[j], v32_and(v32_load_bytes(table[i] + j * V32_LANES), match));
    }
    RK_UNROLL
    for (int j = 0; j < VECTORS; j++) v32_store_bytes(out + j * V32_LANES, found[j]);
}

/* The term for `count` digits, from digit `first` and `step` apart. The table holds the sums in
 * which the top digit is added, by the signs of the rest. The other sums are their negatives. */
RK_NOINLINE static void find_term(affine *out, const entry *table, const signs *s, int first,
                                  int step, int count) {
    uint32_t bits = 0;
    RK_NO_UNROLL
    for (int i = 0, at = first; i < count; i++, at += step)
        bits |= (s->words[at >> 5] >> (at & 31) & 1) << i;
    const uint32_t negative = ct_barrier32((ct_barrier32(bits) >> (count - 1)) - 1);
    const uint32_t entries = 1u << (count - 1);
    entry found;
    look_up(found, table, entries, (bits ^ negative) & (entries - 1));
    fe_from_words(&out->x, found);
    fe_from_words(&out->y, found + WORDS);
    fe_negate_if(&out->y, negative);
}

enum { WINDOW = 5, MULTIPLES = 1 << (WINDOW - 1) };

/* table[i] = (2i + 1) p. Each is the one before plus 2p. That is no exception, since
 * (2i - 1) +- 2 is odd and far smaller than n.
 *
 * Each addition multiplies Z by a ratio, so the inverse of the last Z gives all the others. */
RK_NOINLINE static void odd_multiples(entry table[MULTIPLES], const affine *p) {
    affine multiples[MULTIPLES];
    jacobian twice = {*p, ONE};
    fe ratios[MULTIPLES], inverse;
    point_double(&twice);
    scale(&multiples[0], p, &twice.z);
    RK_NO_UNROLL
    for (int i = 1; i < MULTIPLES; i++) {
        multiples[i] = multiples[i - 1];
        add_same_z(&multiples[i], &twice.scaled, &ratios[i]);
        fe_mul(&twice.z, &twice.z, &ratios[i]);
    }
    fe_invert(&inverse, &twice.z);
    RK_NO_UNROLL
    for (int i = MULTIPLES - 1; i > 0; i--) {
        scale(&multiples[i], &multiples[i], &inverse);
        fe_mul(&inverse, &inverse, &ratios[i]);
    }
    multiples[0] = *p;
    RK_NO_UNROLL
    for (int i = 0; i < MULTIPLES; i++) {
        fe_to_words(table[i], &multiples[i].x);
        fe_to_words(table[i] + WORDS, &multiples[i].y);
    }
}

/* Signed windows, from the top one, which may be short. If the top digit of a window is added and
 * the signs of the rest spell i, the window is worth 2i + 1.
 *
 * When the window at `first` is added, digit i counts as 2^(i - first). Before the last window,
 * first >= WINDOW, so every sum is below 2^(BITS - WINDOW) in magnitude, which is less than n. */
static void multiply(affine *out, const uint8_t scalar[BYTES], const affine *p) {
    enum { TOP_WINDOW = (BITS - 1) / WINDOW * WINDOW };
    entry multiples[MULTIPLES];
    affine term;
    jacobian total;
    signs s;
    recode(&s, scalar);
    odd_multiples(multiples, p);
    find_term(&total.scaled, multiples, &s, TOP_WINDOW, 1, BITS - TOP_WINDOW);
    total.z = ONE;
    RK_NO_UNROLL
    for (int first = TOP_WINDOW - WINDOW; first >= 0; first -= WINDOW) {
        RK_NO_UNROLL
        for (int i = 0; i < WINDOW; i++) point_double(&total);
        find_term(&term, multiples, &s, first, 1, WINDOW);
        if (first > 0) add_distinct(&total, &term);
    }
    add_complete(out, &total, &term);
}

/* The teeth are COMB_SPACING digits apart. Each comb has COMB_TEETH of them, but the last comb may
 * have fewer. */
enum { TEETH = BITS / COMB_SPACING, COMBS = (TEETH + COMB_TEETH - 1) / COMB_TEETH };
_Static_assert(BITS % COMB_SPACING == 0, "the combs take each digit once, and no others");
_Static_assert(COMB_SPACING > 1, "the first term is not also the last");

RK_INLINE void comb_term(affine *out, const signs *s, int comb, int offset) {
    const int tooth = comb * COMB_TEETH, count = comb < COMBS - 1 ? COMB_TEETH : TEETH - tooth;
    const entry *table = BASE_COMBS + (comb << (COMB_TEETH - 1));
    find_term(out, table, s, tooth * COMB_SPACING + offset, COMB_SPACING, count);
}

/* Hamburg's signed combs, as for X25519.
 *
 * At each offset, digit i counts as 2^(i - offset). While offset > 0, every sum is below
 * 2^(BITS - 1) in magnitude, which is less than n. At offset 0, every addition but the last lacks
 * the last comb's top tooth, which is digit BITS - COMB_SPACING. So its sums are below
 * 2^BITS - 2^(BITS - COMB_SPACING), and tools/tables/nist.mjs checks that n is no less. */
static void multiply_base(affine *out, const uint8_t scalar[BYTES]) {
    affine term;
    jacobian total;
    signs s;
    recode(&s, scalar);
    comb_term(&total.scaled, &s, 0, COMB_SPACING - 1);
    total.z = ONE;
    RK_NO_UNROLL
    for (int offset = COMB_SPACING - 1; offset >= 0; offset--) {
        RK_NO_UNROLL
        for (int comb = offset == COMB_SPACING - 1; comb < COMBS; comb++) {
            comb_term(&term, &s, comb, offset);
            if (offset > 0 || comb < COMBS - 1) add_distinct(&total, &term);
        }
        if (offset > 0) point_double(&total);
    }
    add_complete(out, &total, &term);
}

#endif
