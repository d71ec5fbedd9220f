/* a(x^k), for a public k. Extend a's coefficients periodically: a[i + n] is a[i] for x^n - 1, and
 * -a[i] for x^n + 1, so the period is n or 2n. Coefficient j of the result is then coefficient j /
 * k of a, where the division is modulo the period. */
#include "poly_ops.h"
#include "residues.h"

RK_INLINE void gather(uint8_t *out, const uint8_t *x, bool wide, size_t n, size_t step,
                      size_t period) {
    RK_NO_UNROLL
    for (size_t j = 0, i = 0; j < n; j++) {
        set_residue(out, j, wide, residue_at(x, i, wide));
        i = i < period - step ? i + step : i - (period - step);
    }
}

int32_t rk_poly_automorphism(uint32_t step, uint32_t negacyclic, uint32_t n, uint32_t wide,
                             const uint8_t *setup, uint32_t a_kind, const uint8_t *a,
                             size_t a_length, uint8_t *out, uint8_t *scratch) {
    const operand from = operand_of(a_kind, a, a_length);
    const size_t period = (size_t)n << negacyclic;
    if (from.count > n || step >= period) return POLY_MALFORMED;
    modulus m;
    rk_copy(&m, setup, sizeof m);
    uint8_t *x = scratch, *negated = scratch + n * residue_bytes(wide);
    residues_reduce(x, wide, period, &from, &m);
    if (negacyclic) residues_add(negated, negated, x, true, wide, n, &m);
    if (wide)
        gather(out, x, true, n, step, period);
    else
        gather(out, x, false, n, step, period);
    return 0;
}
