/* The two scalar multiplications, over the formulas of a curve_*.h:
 *
 *   ladder_start    (P2, P3) <- (infinity, P), for the Montgomery point P with this u coordinate
 *   ladder_step     (P2, P3) <- (2 * (swap ? P3 : P2), P2 + P3)
 *   ladder_finish   the u coordinate of P2
 *   edwards_start   a point of -x^2 + y^2 = 1 + d x^2 y^2, from extended coordinates Y, X, Z, T;
 *                   it cannot be doubled before an addition or a product
 *   edwards_add     adds the point given as (y + x)/2, (y - x)/2 and sign * d x y
 *   edwards_double  doubles it
 *   edwards_mul     the products of two points' coordinates, Y by Y, X by X and so on
 *   edwards_limbs   the limbs of Y and X, then of Z and T
 *
 * The Edwards formulas are those of Hisil, Wong, Carter and Dawson. They have no exceptions. */
#include "x25519.h"

#include "comb.h"
#include "tabulate.h"

_Static_assert(sizeof(comb_table) == X25519_TABLE_BYTES, "callers make room for a table");

RK_NOINLINE static void clamp(uint8_t out[32], const uint8_t scalar[32]) {
    rk_copy(out, scalar, 32);
    out[0] &= 248;
    out[31] = (out[31] & 127) | 64;
}

RK_NOINLINE static bool is_nonzero(const uint8_t result[32]) {
    uint64_t nonzero = ct_mask_differ(result, ZERO, 32);
    ct_declassify(PUBLIC_X25519_LOW_ORDER, &nonzero, sizeof nonzero);
    return nonzero != 0;
}

/* Multiplies by an even scalar below 2^bits, which leaves no swap to undo at the end. */
RK_NOINLINE static void ladder_multiply(fraction *out, const uint8_t *scalar, int bits,
                                        const uint8_t point[32]) {
    uint8_t u[32];
    rk_copy(u, point, 32);
    ladder l;
    ladder_start(&l, u);
    uint32_t previous = 0;
    for (int i = bits - 1; i >= 0; i--) {
        uint32_t bit = bit_of(scalar, i);
        ladder_step(&l, ct_barrier32(bit ^ previous));
        previous = bit;
    }
    ladder_finish(out, &l);
}

void x25519_public(uint8_t out[32], const uint8_t scalar[32]) {
    uint8_t k[32];
    fraction result;
    clamp(k, scalar);
    comb_multiply(&result, k, (const comb_table *)BASE_TABLE);
    x25519_divide(out, &result);
}

bool x25519_shared(uint8_t out[32], const uint8_t scalar[32], const uint8_t point[32]) {
    uint8_t k[32];
    fraction result;
    clamp(k, scalar);
    ladder_multiply(&result, k, 255, point);
    x25519_divide(out, &result);
    return is_nonzero(out);
}

bool x25519_public_and_shared(uint8_t own[32], uint8_t shared[32], const uint8_t scalar[32],
                              const uint8_t point[32], const uint8_t *table) {
    uint8_t k[32];
    fraction results[2];
    clamp(k, scalar);
    if (table)
        comb_multiply(&results[1], k, (const comb_table *)table);
    else
        ladder_multiply(&results[1], k, 255, point);
    comb_multiply(&results[0], k, (const comb_table *)BASE_TABLE);
    divide_both(own, shared, results);
    return is_nonzero(shared);
}

/* The cofactors of the curve and of its twist both divide 8, and the neutral point alone has the
 * denominator 0. */
bool x25519_has_low_order(const uint8_t point[32]) {
    uint8_t cofactor = 8, denominator[32];
    fraction product;
    ladder_multiply(&product, &cofactor, 4, point);
    x25519_encode(denominator, product.denominator);
    return !is_nonzero(denominator);
}

bool x25519_tabulate(uint8_t table[X25519_TABLE_BYTES], const uint8_t point[32]) {
    uint8_t u[32];
    rk_copy(u, point, 32);
    return tabulate((comb_table *)table, u);
}
