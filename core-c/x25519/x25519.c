/* The two scalar multiplications, over the formulas of a curve_*.h:
 *
 *   ladder_start    (P2, P3) <- (infinity, P), for the Montgomery point P with this u coordinate
 *   ladder_step     (P2, P3) <- (2 * (swap ? P3 : P2), P2 + P3)
 *   ladder_finish   the u coordinate of P2
 *   edwards_start   a point of -x^2 + y^2 = 1 + d x^2 y^2, from extended coordinates Y, X, Z, T;
 *                   it cannot be doubled before an addition or a product
 *   edwards_add     adds the point given as (y + x)/2, (y - x)/2 and sign * d x y
 *   edwards_double  doubles it
 *   edwards_mul     the products of two points' coordinates, each with its like
 *   edwards_limbs   the limbs of Y and X, then of Z and T
 *
 * The Edwards formulas are those of Hisil, Wong, Carter and Dawson. They have no exceptions. */
#include "x25519.h"

#include "comb.h"
#include "tabulate.h"

_Static_assert(sizeof(comb_table) == X25519_TABLE_BYTES, "callers make room for a table");

RK_INLINE void clamp(uint8_t out[32], const uint8_t scalar[32]) {
    rk_copy(out, scalar, 32);
    out[0] &= 248;
    out[31] = (out[31] & 127) | 64;
}

RK_NOINLINE static bool is_nonzero(const uint8_t result[32]) {
    uint64_t nonzero = ct_mask_differ(result, ZERO, 32);
    ct_declassify(PUBLIC_X25519_LOW_ORDER, &nonzero, sizeof nonzero);
    return nonzero != 0;
}

/* Multiplies by an even scalar below 2^bits, which leaves no swap to undo at the end. False if
 * the result is zero. */
RK_NOINLINE static bool multiply(uint8_t out[32], const uint8_t *scalar, int bits,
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
    fraction result;
    ladder_finish(&result, &l);
    x25519_divide(out, &result);
    return is_nonzero(out);
}

bool x25519_shared(uint8_t out[32], const uint8_t scalar[32], const uint8_t point[32]) {
    uint8_t clamped[32];
    clamp(clamped, scalar);
    return multiply(out, clamped, 255, point);
}

/* The cofactors of the curve and of its twist both divide 8. */
bool x25519_has_low_order(const uint8_t point[32]) {
    uint8_t cofactor = 8, product[32];
    return !multiply(product, &cofactor, 4, point);
}

bool x25519_tabulate(uint8_t table[X25519_TABLE_BYTES], const uint8_t point[32]) {
    uint8_t u[32];
    rk_copy(u, point, 32);
    return tabulate((comb_table *)table, u);
}

RK_NOINLINE static void from_table(uint8_t out[32], const uint8_t scalar[32], const void *table) {
    uint8_t clamped[32];
    clamp(clamped, scalar);
    comb_multiply(out, clamped, table);
}

void x25519_public(uint8_t out[32], const uint8_t scalar[32]) {
    from_table(out, scalar, BASE_TABLE);
}

bool x25519_shared_from_table(uint8_t out[32], const uint8_t scalar[32],
                              const uint8_t table[X25519_TABLE_BYTES]) {
    from_table(out, scalar, table);
    return is_nonzero(out);
}
