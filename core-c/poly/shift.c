/* a * x^k, for a public k. Each coefficient moves up k places, modulo n. For x^n + 1, it changes
 * sign each time that it passes the top, and k goes up to 2n. */
#include "poly_ops.h"
#include "residues.h"

static void place(uint8_t *out, const uint8_t *x, bool negate, bool wide, size_t count,
                  const modulus *m) {
    if (negate) {
        rk_zero(out, count * residue_bytes(wide));
        residues_add(out, out, x, true, wide, count, m);
    } else {
        residues_copy(out, wide, x, wide, count);
    }
}

int32_t rk_poly_shift(uint32_t k, uint32_t negacyclic, uint32_t n, uint32_t wide,
                      const uint8_t *setup, uint32_t a_kind, const uint8_t *a, size_t a_length,
                      uint8_t *out, uint8_t *scratch) {
    const operand from = operand_of(a_kind, a, a_length);
    if (from.count > n || k >= n << negacyclic) return POLY_MALFORMED;
    modulus m;
    rk_copy(&m, setup, sizeof m);
    const bool all_pass = k >= n;
    const size_t up = all_pass ? k - n : k, size = residue_bytes(wide);
    residues_reduce(scratch, wide, n, &from, &m);
    place(out, scratch + (n - up) * size, negacyclic && !all_pass, wide, up, &m);
    place(out + up * size, scratch, all_pass, wide, n - up, &m);
    return 0;
}
