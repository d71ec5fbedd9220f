/* The two scalar multiplications, over the formulas of a curve_*.h:
 *
 *   ladder_start    (P2, P3) <- (infinity, P), for the Montgomery point P with this u coordinate
 *   ladder_step     (P2, P3) <- (2 * (swap ? P3 : P2), P2 + P3)
 *   ladder_finish   the u coordinate of P2
 *   edwards_start   a point of -x^2 + y^2 = 1 + d x^2 y^2, from extended coordinates Y, X, Z, T
 *                   with Z = 1; an addition must come next
 *   edwards_add     adds the point given as (y + x)/2, (y - x)/2 and sign * d x y
 *   edwards_double  doubles it
 *   edwards_finish  its u coordinate on the Montgomery curve, (Z + Y) / (Z - Y)
 *
 * The Edwards formulas are those of Hisil, Wong, Carter and Dawson. They have no exceptions. */
#include "x25519.h"

#include "../ct.h"
#include "base_table.h"
#include "limbs.h"

#include X25519_CURVE

RK_INLINE void clamp(uint8_t out[32], const uint8_t scalar[32]) {
    rk_copy(out, scalar, 32);
    out[0] &= 248;
    out[31] = (out[31] & 127) | 64;
}

RK_INLINE uint32_t bit_of(const uint8_t *scalar, int i) { return scalar[i >> 3] >> (i & 7) & 1; }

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

    uint64_t nonzero = ct_mask_differ(out, ZERO, 32);
    ct_declassify(PUBLIC_X25519_LOW_ORDER, &nonzero, sizeof nonzero);
    return nonzero != 0;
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

typedef int32_t words __attribute__((vector_size(VEC_BYTES), may_alias));
enum { ELEMENT_VECTORS = 32 / VEC_BYTES, ENTRY_VECTORS = 3 * ELEMENT_VECTORS };

/* Reads every entry of a comb and keeps one. Where negate is all ones, it exchanges y + x with
 * y - x, which is half of a negation: edwards_add does the rest. */
RK_NOINLINE static void look_up(words out[ENTRY_VECTORS], int comb, uint32_t index,
                                uint32_t negate) {
    const words *entry = (const words *)BASE_COMBS[comb];
    words found[ENTRY_VECTORS] = {{0}};
    RK_NO_UNROLL
    for (int i = 0; i < COMB_ENTRIES; i++) {
        int32_t match = (int32_t)ct_barrier32((uint32_t)((int32_t)((index ^ i) - 1) >> 31));
        RK_UNROLL
        for (int j = 0; j < ENTRY_VECTORS; j++) found[j] |= entry[j] & match;
        entry += ENTRY_VECTORS;
    }
    RK_UNROLL
    for (int j = 0; j < ELEMENT_VECTORS; j++) {
        words change = (found[j] ^ found[j + ELEMENT_VECTORS]) & (int32_t)negate;
        out[j] = found[j] ^ change;
        out[j + ELEMENT_VECTORS] = found[j + ELEMENT_VECTORS] ^ change;
        out[j + 2 * ELEMENT_VECTORS] = found[j + 2 * ELEMENT_VECTORS];
    }
}

/* Hamburg's signed combs. Bit i of the scalar adds 2^i B/2 if it is set and subtracts it if not;
 * the starting point makes up the constant difference. A comb takes COMB_TEETH bits at once, and
 * its table holds the sums whose top bit is set, since the others are their negatives. */
void x25519_public(uint8_t out[32], const uint8_t scalar[32]) {
    _Static_assert(COMBS * COMB_TEETH * COMB_SPACING <= 256, "the combs run past the scalar");
    uint8_t clamped[32];
    clamp(clamped, scalar);
    edwards sum;
    edwards_start(&sum, (const uint8_t *)BASE_START);
    RK_NO_UNROLL
    for (int offset = COMB_SPACING - 1; offset >= 0; offset--) {
        RK_NO_UNROLL
        for (int comb = 0; comb < COMBS; comb++) {
            uint32_t teeth = 0;
            for (int i = 0; i < COMB_TEETH; i++)
                teeth |= bit_of(clamped, (comb * COMB_TEETH + i) * COMB_SPACING + offset) << i;
            uint32_t negate = ct_barrier32((teeth >> (COMB_TEETH - 1)) - 1);
            words addend[ENTRY_VECTORS];
            look_up(addend, comb, (teeth ^ negate) & (COMB_ENTRIES - 1), negate);
            edwards_add(&sum, (const uint8_t *)addend, (int32_t)negate | 1);
        }
        if (offset > 0) edwards_double(&sum);
    }
    fraction result;
    edwards_finish(&result, &sum);
    x25519_divide(out, &result);
}
