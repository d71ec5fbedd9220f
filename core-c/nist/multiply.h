/* The two scalar multiplications, for any scalar of BYTES big-endian bytes. */
#ifndef RK_NIST_MULTIPLY_H
#define RK_NIST_MULTIPLY_H

#include "point.h"

/* Both kinds of table have this many entries, for a signed digit of WINDOW bits. */
enum { WINDOW = COMB_TEETH, ENTRIES = 1 << (WINDOW - 1) };

/* `count` bits of a scalar, from bit `first` and `step` apart. Those outside it are zero. */
RK_NOINLINE static uint32_t bits_of(const uint8_t scalar[BYTES], int first, int step, int count) {
    uint32_t bits = 0;
    RK_NO_UNROLL
    for (int i = 0; i < count; i++) {
        const int at = first + i * step;
        if (at >= 0 && at < 8 * BYTES) bits |= (scalar[BYTES - 1 - (at >> 3)] >> (at & 7) & 1) << i;
    }
    return bits;
}

/* Reads every entry of a table, and keeps the one at `index`, or zeros if there is none.
 *
 *   in:  index < 2^31 */
RK_INLINE void look_up(void *out, const void *table, size_t entry_bytes, uint32_t index) {
    typedef uint32_t word __attribute__((may_alias));
    const size_t words = entry_bytes / sizeof(word);
    word *restrict found = out;
    const word *restrict entry = table;
    for (size_t j = 0; j < words; j++) found[j] = 0;
    RK_NO_UNROLL
    for (uint32_t i = 0; i < ENTRIES; i++) {
        const uint32_t match = 0 - ct_barrier32((ct_barrier32(index ^ i) - 1) >> 31);
        for (size_t j = 0; j < words; j++) found[j] |= entry[j] & match;
        entry += words;
    }
}

/* One digit of Booth's recoding, in [-ENTRIES, ENTRIES], times the point whose multiples from 1 to
 * ENTRIES are given. The digit is its WINDOW bits as a signed number, plus the bit below them. */
RK_NOINLINE static void digit_multiple(point *out, const point multiples[ENTRIES],
                                       const uint8_t scalar[BYTES], int digit) {
    const uint32_t bits = bits_of(scalar, digit * WINDOW - 1, 1, WINDOW + 1);
    const uint32_t negative = ct_barrier32(0 - (bits >> WINDOW));
    const uint32_t magnitude = (((bits ^ negative) & (2 * ENTRIES - 1)) + 1) >> 1;
    const uint32_t index = ct_barrier32(magnitude - 1);
    look_up(out, multiples, sizeof *out, index & (2 * ENTRIES - 1));
    /* A digit of 0 finds zeros, which become infinity. */
    out->y.limbs[0] |= (limb)(index >> 31);
    point_apply_sign(out, (int32_t)ct_barrier32(negative | 1));
}

static void multiply(point *out, const uint8_t scalar[BYTES], const point *p) {
    point multiples[ENTRIES], addend;
    multiples[0] = *p;
    RK_NO_UNROLL
    for (int i = 1; i < ENTRIES; i++) {
        multiples[i] = multiples[i - 1];
        point_add(&multiples[i], p);
    }
    /* The top digit reaches past the scalar, so it is not negative. */
    enum { TOP_DIGIT = 8 * BYTES / WINDOW };
    digit_multiple(out, multiples, scalar, TOP_DIGIT);
    RK_NO_UNROLL
    for (int digit = TOP_DIGIT - 1; digit >= 0; digit--) {
        point_double_times(out, WINDOW);
        digit_multiple(&addend, multiples, scalar, digit);
        point_add(out, &addend);
    }
}

/* Hamburg's signed combs, as for X25519. Bit i of the scalar adds 2^i G/2 if it is set and
 * subtracts it if not; BASE_START makes up the constant difference. A comb takes COMB_TEETH bits at
 * once, and its table holds the sums whose top bit is set, since the others are their negatives. */
static void multiply_base(point *out, const uint8_t scalar[BYTES]) {
    _Static_assert(COMBS * COMB_TEETH * COMB_SPACING >= 8 * BYTES, "the combs cover the scalar");
    point_from_words(out, BASE_START);
    RK_NO_UNROLL
    for (int offset = COMB_SPACING - 1; offset >= 0; offset--) {
        RK_NO_UNROLL
        for (int comb = 0; comb < COMBS; comb++) {
            const int first = comb * COMB_TEETH * COMB_SPACING + offset;
            const uint32_t teeth = bits_of(scalar, first, COMB_SPACING, COMB_TEETH);
            const uint32_t negative = ct_barrier32((teeth >> (COMB_TEETH - 1)) - 1);
            uint32_t words[2 * WORDS];
            point addend;
            look_up(words, BASE_COMBS[comb], sizeof words, (teeth ^ negative) & (ENTRIES - 1));
            point_from_words(&addend, words);
            point_apply_sign(&addend, (int32_t)ct_barrier32(negative | 1));
            point_add(out, &addend);
        }
        if (offset > 0) point_double_times(out, 1);
    }
}

#endif
