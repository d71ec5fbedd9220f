/* The operations that treat each coefficient alone, for any modulus and with no plan. */
#include "../arith/word64.h"
#include "poly_ops.h"
#include "residues.h"

int32_t rk_poly_termwise(uint32_t operation, uint32_t n, uint32_t wide, const uint8_t *setup,
                         uint32_t a_kind, const uint8_t *a, size_t a_length, uint32_t b_kind,
                         const uint8_t *b, size_t b_length, uint8_t *out, uint8_t *scratch) {
    const operand left = operand_of(a_kind, a, a_length), right = operand_of(b_kind, b, b_length);
    if (left.count > n || right.count > n) return POLY_MALFORMED;
    modulus m;
    rk_copy(&m, setup, sizeof m);
    uint8_t *x = scratch, *y = scratch + n * residue_bytes(wide);
    residues_reduce(x, wide, n, &left, &m);
    residues_reduce(y, wide, n, &right, &m);

    switch ((termwise_operation)operation) {
    case TERMWISE_ADD:
    case TERMWISE_SUBTRACT:
        residues_add(out, x, y, operation == TERMWISE_SUBTRACT, wide, n, &m);
        break;
    case TERMWISE_CENTER:
        for (size_t i = 0; i < n; i++) {
            const uint64_t r = residue_at(x, i, wide);
            set_residue(out, i, wide, r - (m.q & word_below((m.q - 1) / 2, r)));
        }
        break;
    case TERMWISE_MONTGOMERY:
        for (size_t i = 0; i < n; i++) {
            const uint64_t r = residue_at(x, i, wide), factor = residue_at(y, i, wide);
            set_residue(out, i, wide, word_montgomery(r, factor, m.q, m.inverse));
        }
        break;
    }
    return 0;
}
