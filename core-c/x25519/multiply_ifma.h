/* ladder_multiply and comb_multiply, over the formulas of curve_ifma.h. */
#ifndef RK_X25519_MULTIPLY_IFMA_H
#define RK_X25519_MULTIPLY_IFMA_H

#include "comb.h"
#include "curve_ifma.h"

RK_USES_AVX512 RK_NOINLINE static void wide_ladder_multiply(fraction *out, const uint8_t *scalar,
                                                            int bits, const uint8_t point[32]) {
    octet l;
    wide_ladder_start(&l, point);
    uint32_t previous = 0;
    for (int i = bits - 1; i >= 0; i--) {
        uint32_t bit = bit_of(scalar, i);
        wide_ladder_step(&l, ct_barrier32(bit ^ previous));
        previous = bit;
    }
    quad halves[2];
    octet_to_quads(halves, l);
    quad_to_fraction(out, &halves[0]);
}

/* add_entry for each half of `sums`. If both have the same entries, they are read once. */
RK_USES_AVX512 RK_NOINLINE static void wide_add_entry(octet *sums, const entry *first,
                                                      const entry *second, comb_digit digit) {
    quad halves[2];
    RK_UNROLL
    for (int i = 0; i < 2; i++) {
        if (i == 1 && second == first) {
            halves[1] = halves[0];
            break;
        }
        words found[ENTRY_VECTORS];
        look_up(found, i ? second : first, digit.index, digit.negate);
        const entry *addend = (const entry *)found;
        quad_from_bytes(&halves[i], addend->half_sum, addend->half_difference, ONE, addend->dxy);
    }
    octet addends;
    octet_from_quads(&addends, halves);
    wide_edwards_add(sums, &addends, digit.negate & 1);
}

/* Multiplies the points of two tables, which may be the same, by one scalar. */
RK_USES_AVX512 RK_NOINLINE static void wide_comb_multiply(fraction out[2], uint8_t k[32],
                                                          const comb_table *first,
                                                          const comb_table *second) {
    k[31] |= 128;
    edwards halves[2];
    octet sums;
    for (int i = 0; i < 2; i++) start_at_neutral(&halves[i]);
    octet_from_quads(&sums, halves);
    RK_NO_UNROLL
    for (int offset = COMB_SPACING; offset > 0; offset--) {
        RK_NO_UNROLL
        for (int comb = 0; comb < COMBS; comb++)
            wide_add_entry(&sums, first->combs[comb], second->combs[comb],
                           digit_of(k, comb, offset));
        if (offset > 1) wide_edwards_double(&sums);
    }
    wide_add_entry(&sums, (const entry *)first, (const entry *)second, (comb_digit){0, UINT32_MAX});
    octet_to_quads(halves, sums);
    for (int i = 0; i < 2; i++) fraction_of(&out[i], &halves[i], Z);
}

#endif
