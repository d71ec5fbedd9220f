/* Builds the table of comb.h for a peer's point. Everything here is public. */
#ifndef RK_X25519_TABULATE_H
#define RK_X25519_TABULATE_H

#include "comb.h"

/* False if w is no square. Since p = 5 (mod 8), a root is w^(2^252 - 2), or that times a root of
 * -1. w must be canonical. */
RK_INLINE bool square_root(uint8_t root[32], const uint8_t w[32]) {
    edwards power;
    start_at_neutral(&power);
    RK_NO_UNROLL
    for (int i = 0; i < 251; i++) {
        multiply_all(&power, w);
        edwards_mul(&power, &power, &power);
    }
    bytes_of(root, &power, Z);
    RK_NO_UNROLL
    for (int tries = 0; tries < 2; tries++) {
        uint8_t square[32];
        edwards_start(&power, root, root, root, root);
        multiply_by(&power, root, root, root, ROOT_OF_MINUS_ONE);
        bytes_of(square, &power, Z);
        if (!ct_mask_differ(square, w, 32)) return true;
        bytes_of(root, &power, T);
    }
    return false;
}

RK_NOINLINE static void quotient(uint8_t out[32], const edwards *p) {
    fraction result;
    fraction_of(&result, p, X);
    x25519_divide(out, &result);
}

/* Either of the two Edwards points that have this u, whose multiples have equal u too:
 * y = (u - 1) / (u + 1) and x^2 = (y^2 - 1) / (d y^2 + 1). False if u is on the twist.
 *
 * u = -1 gives y = 0. That is not the point with this u, but both have low order, so the results
 * are the same. */
RK_INLINE bool from_montgomery(edwards *p, const uint8_t u[32]) {
    uint8_t y[32], xx[32], x[32];
    edwards_start(p, MINUS_ONE, u, u, u);
    quotient(y, p);
    edwards_start(p, MINUS_ONE, ONE, EDWARDS_D, ONE);
    RK_NO_UNROLL
    for (int i = 0; i < 2; i++) multiply_by(p, ONE, y, y, y);
    quotient(xx, p);
    if (!square_root(x, xx)) return false;
    edwards_start(p, y, ONE, ONE, y);
    multiply_by(p, ONE, x, ONE, x);
    return true;
}

/* Overwrites the points. One division serves them all, by Montgomery's trick: each is multiplied by
 * the Z of those before it, and then by the Z of those after it over the product of all. No Z is
 * zero, since the formulas have no exceptions. */
RK_NOINLINE static void to_entries(entry out[COMB_ENTRIES], edwards points[COMB_ENTRIES]) {
    uint8_t z[COMB_ENTRIES][32];
    edwards before, after;
    edwards_start(&before, ONE, ONE, ONE, ONE);
    RK_NO_UNROLL
    for (int i = 0; i < COMB_ENTRIES; i++) {
        bytes_of(z[i], &points[i], Z);
        edwards_mul(&points[i], &points[i], &before);
        multiply_all(&before, z[i]);
    }
    edwards_start(&after, HALF, HALF, ONE, EDWARDS_D);
    divide_by_z(&after, &before);
    RK_NO_UNROLL
    for (int i = COMB_ENTRIES - 1; i >= 0; i--) {
        edwards_mul(&points[i], &points[i], &after);
        multiply_all(&after, z[i]);
        bytes_of_sum(out[i].half_sum, &points[i], Y, 1, X);
        bytes_of_sum(out[i].half_difference, &points[i], Y, -1, X);
        bytes_of(out[i].dxy, &points[i], T);
    }
}

/* False, with nothing written, if u is on the twist. */
RK_INLINE bool tabulate(comb_table *table, const uint8_t u[32]) {
    _Static_assert(COMBS * COMB_TEETH <= COMB_ENTRIES, "add_entry chooses among all the teeth");
    edwards points[COMB_ENTRIES];
    entry teeth[COMB_ENTRIES];
    if (!from_montgomery(&points[0], u)) return false;
    RK_NO_UNROLL
    for (int i = 1; i < COMB_ENTRIES; i++) {
        points[i] = points[i - 1];
        RK_NO_UNROLL
        for (int j = 0; j < COMB_SPACING; j++) edwards_double(&points[i]);
    }
    to_entries(teeth, points);
    table->point = teeth[0];

    RK_NO_UNROLL
    for (int comb = 0; comb < COMBS; comb++) {
        RK_NO_UNROLL
        for (uint32_t j = 0; j < COMB_ENTRIES; j++) {
            start_at_neutral(&points[j]);
            RK_NO_UNROLL
            for (uint32_t i = 0; i < COMB_TEETH; i++) {
                const uint32_t plus = (j | COMB_ENTRIES) >> i & 1;
                add_entry(&points[j], teeth, comb * COMB_TEETH + i, plus - 1);
            }
        }
        to_entries(table->combs[comb], points);
    }
    return true;
}

#endif
