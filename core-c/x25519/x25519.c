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
#ifdef RK_USES_AVX512
#include "multiply_ifma.h"
#endif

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

RK_INLINE void ladder_multiply_on(fraction *out, const uint8_t *scalar, int bits,
                                  const uint8_t point[32], RK_UNUSED rk_cpu cpu) {
#ifdef RK_USES_AVX512
    if (cpu_has(cpu, CPU_AVX512)) {
        wide_ladder_multiply(out, scalar, bits, point);
        return;
    }
#endif
    ladder_multiply(out, scalar, bits, point);
}

/* Multiplies the base point into out[0] and, unless `table` is null, the table's point into out[1].
 * Otherwise it may still overwrite out[1]. Sets bit 255 of k. */
RK_INLINE void comb_multiply_on(fraction out[2], uint8_t k[32], const comb_table *table,
                                RK_UNUSED rk_cpu cpu) {
    const comb_table *base = (const comb_table *)BASE_TABLE;
#ifdef RK_USES_AVX512
    if (cpu_has(cpu, CPU_AVX512)) {
        wide_comb_multiply(out, k, base, table ? table : base);
        return;
    }
#endif
    comb_multiply(&out[0], k, base);
    if (table) comb_multiply(&out[1], k, table);
}

void x25519_public(uint8_t out[32], const uint8_t scalar[32], rk_cpu cpu) {
    uint8_t k[32];
    fraction results[2];
    clamp(k, scalar);
    comb_multiply_on(results, k, NULL, cpu);
    x25519_divide(out, &results[0]);
}

bool x25519_shared(uint8_t out[32], const uint8_t scalar[32], const uint8_t point[32], rk_cpu cpu) {
    uint8_t k[32];
    fraction result;
    clamp(k, scalar);
    ladder_multiply_on(&result, k, 255, point, cpu);
    x25519_divide(out, &result);
    return is_nonzero(out);
}

bool x25519_public_and_shared(uint8_t own[32], uint8_t shared[32], const uint8_t scalar[32],
                              const uint8_t point[32], const uint8_t *table, rk_cpu cpu) {
    uint8_t k[32];
    fraction results[2];
    clamp(k, scalar);
    comb_multiply_on(results, k, (const comb_table *)table, cpu);
    if (!table) ladder_multiply_on(&results[1], k, 255, point, cpu);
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

/* Alice's keys are those of RFC 7748, section 6.1. A few steps run all of the ladder's code, so it
 * multiplies her public key by the first byte of her clamped scalar alone, which is 0x70. */
bool x25519_gives_known_answer(rk_cpu cpu) {
    static const uint64_t scalar[4] = {0x7da518730a6d0777, 0x4566b25172c1163c, 0x2a99c0eb872f4cdf,
                                       0x2a2cb91da5fb77b1};
    static const uint64_t expected[2][4] = {
        {0x54a7308909f02085, 0x5af73eb4dc7d8b74, 0xf41a38260d3abf0d, 0x6a4e9baa8ea9a4eb},
        {0xbac06fbf35401906, 0x7e6db2f731c2a6f8, 0xe4149d8c776deaf3, 0x206a2417788d6f02}};
    uint8_t k[32], found[2][32];
    fraction results[2];
    clamp(k, (const uint8_t *)scalar);
    comb_multiply_on(results, k, (const comb_table *)BASE_TABLE, cpu);
    if (ct_mask_differ((const uint8_t *)&results[0], (const uint8_t *)&results[1], sizeof *results))
        return false;
    x25519_divide(found[0], &results[0]);
    ladder_multiply_on(&results[0], k, 8, found[0], cpu);
    x25519_divide(found[1], &results[0]);
    return !ct_mask_differ((const uint8_t *)found, (const uint8_t *)expected, sizeof found);
}
