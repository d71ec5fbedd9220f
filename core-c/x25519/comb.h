/* Multiplies a point P by a scalar with Hamburg's signed combs, from a table of its multiples. */
#ifndef RK_X25519_COMB_H
#define RK_X25519_COMB_H

#include "../ct.h"
#include "base_table.h"
#include "elements.h"

/* A point, as edwards_add takes it. */
typedef struct {
    uint8_t half_sum[32], half_difference[32], dxy[32];
} entry;

/* Tooth i of comb c is 2^((c * COMB_TEETH + i) * COMB_SPACING) P. Entry j of a comb is the sum of
 * its teeth, with + for the last and where j has bit i, and - for the rest. */
typedef struct {
    entry point, combs[COMBS][COMB_ENTRIES];
} comb_table;

_Static_assert(sizeof(comb_table) == sizeof BASE_TABLE, "the base point's table has this layout");
_Static_assert(COMBS * COMB_TEETH * COMB_SPACING == 255, "the combs take 255 bits");

RK_NOINLINE static void start_at_neutral(edwards *p) { edwards_start(p, ONE, ZERO, ONE, ZERO); }

typedef int32_t words __attribute__((vector_size(VEC_BYTES), may_alias, aligned(1)));
enum { ELEMENT_VECTORS = 32 / VEC_BYTES, ENTRY_VECTORS = 3 * ELEMENT_VECTORS };

/* Reads COMB_ENTRIES entries and keeps one. Where negate is all ones, it exchanges y + x with
 * y - x, which is half of a negation: edwards_add does the rest. */
RK_INLINE void look_up(words out[ENTRY_VECTORS], const entry *entries, uint32_t index,
                       uint32_t negate) {
    /* The masks come from a constant behind a value barrier, so that the compiler cannot turn them
     * into branches. */
    const uint32_t sign_shift = ct_barrier32(31);
    const words *next = (const words *)entries;
    words found[ENTRY_VECTORS] = {{0}};
    RK_NO_UNROLL
    for (int i = 0; i < COMB_ENTRIES; i++) {
        int32_t match = (int32_t)((index ^ i) - 1) >> sign_shift;
        RK_UNROLL
        for (int j = 0; j < ENTRY_VECTORS; j++) found[j] |= next[j] & match;
        next += ENTRY_VECTORS;
    }
    RK_UNROLL
    for (int j = 0; j < ELEMENT_VECTORS; j++) {
        words change = (found[j] ^ found[j + ELEMENT_VECTORS]) & (int32_t)negate;
        out[j] = found[j] ^ change;
        out[j + ELEMENT_VECTORS] = found[j + ELEMENT_VECTORS] ^ change;
        out[j + 2 * ELEMENT_VECTORS] = found[j + 2 * ELEMENT_VECTORS];
    }
}

/* Adds one of COMB_ENTRIES entries, or subtracts it where negate is all ones. */
RK_NOINLINE static void add_entry(edwards *sum, const entry *entries, uint32_t index,
                                  uint32_t negate) {
    words addend[ENTRY_VECTORS];
    look_up(addend, entries, index, negate);
    edwards_add(sum, (const uint8_t *)addend, (int32_t)negate | 1);
}

RK_INLINE uint32_t bit_of(const uint8_t *scalar, int i) { return scalar[i >> 3] >> (i & 7) & 1; }

/* The entry that some bits of k choose in one comb, and all ones if it is to be subtracted. */
typedef struct {
    uint32_t index, negate;
} comb_digit;

RK_INLINE comb_digit digit_of(const uint8_t k[32], int comb, int offset) {
    uint32_t teeth = 0;
    for (int i = 0; i < COMB_TEETH; i++)
        teeth |= bit_of(k, (comb * COMB_TEETH + i) * COMB_SPACING + offset) << i;
    const uint32_t negate = ct_barrier32((teeth >> (COMB_TEETH - 1)) - 1);
    return (comb_digit){(teeth ^ negate) & (COMB_ENTRIES - 1), negate};
}

/* The u coordinate of kP for an even k below 2^255. The neutral point has the denominator 0.
 *
 * Bit i + 1 of k + 2^255 adds 2^i P if it is set and subtracts it if not, which comes to
 * (k + 2^255) P - (2^255 - 1) P = kP + P. That holds among the integers, so P may have any order.
 * A comb takes COMB_TEETH bits at once, and holds only the sums whose top bit is set, since the
 * others are their negatives. Sets bit 255 of k. */
RK_NOINLINE static void comb_multiply(fraction *out, uint8_t k[32], const comb_table *table) {
    k[31] |= 128;
    edwards sum;
    start_at_neutral(&sum);
    RK_NO_UNROLL
    for (int offset = COMB_SPACING; offset > 0; offset--) {
        RK_NO_UNROLL
        for (int comb = 0; comb < COMBS; comb++) {
            const comb_digit digit = digit_of(k, comb, offset);
            add_entry(&sum, table->combs[comb], digit.index, digit.negate);
        }
        if (offset > 1) edwards_double(&sum);
    }
    add_entry(&sum, (const entry *)table, 0, UINT32_MAX);
    fraction_of(out, &sum, Z);
}

#endif
