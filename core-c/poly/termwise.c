/* The operations that treat each coefficient alone, for any modulus and with no plan. */
#include "../arith/word64.h"
#include "entrywise.h"
#include "poly_ops.h"
#include "sum.h"

/* Leaves the inverses of the n entries of x in y. False if there are none. */
static bool invert(uint8_t *y, uint8_t *x, bool wide, size_t n, const modulus *m) {
    entries_fill(x, n, whole_blocks(n), wide, 1);
    uint64_t has_zero = entries_invert(y, x, wide, whole_blocks(n), m);
    ct_declassify(PUBLIC_RING_INVERTIBLE, &has_zero, sizeof has_zero);
    return !has_zero;
}

int32_t rk_poly_termwise(uint32_t operation, uint32_t n, uint32_t wide, const uint8_t *setup,
                         uint32_t a_kind, const uint8_t *a, size_t a_length, uint32_t b_kind,
                         const uint8_t *b, size_t b_length, uint8_t *out, uint8_t *scratch) {
    const operand left = operand_of(a_kind, a, a_length), right = operand_of(b_kind, b, b_length);
    if (left.count > n || right.count > n) return POLY_MALFORMED;
    modulus m;
    rk_copy(&m, setup, sizeof m);
    if (operation == TERMWISE_ADD || operation == TERMWISE_SUBTRACT) {
        const bool subtract = operation == TERMWISE_SUBTRACT;
        return sum_operands(out, &left, &right, subtract, wide, n, &m, scratch) ? 0
                                                                                : POLY_OVERLAPPING;
    }

    const size_t count = whole_blocks(n);
    uint8_t *x = scratch, *y = scratch + count * residue_bytes(wide);
    if (operation != TERMWISE_MULTIPLY && operation != TERMWISE_SCALE)
        residues_reduce(x, wide, count, &left, &m);
    residues_reduce(y, wide, count, &right, &m);

    switch (operation) {
    case TERMWISE_CENTER:
        for (size_t i = 0; i < n; i++) {
            const uint64_t r = residue_at(x, i, wide);
            set_residue(out, i, wide, r - (m.q & word_below((m.q - 1) / 2, r)));
        }
        return 0;
    case TERMWISE_MULTIPLY:
        entries_multiply(y, words_of(x, wide, count, &left, &m), y, wide, count, &m);
        break;
    case TERMWISE_SCALE: {
        /* If b is empty, y was padded with zeros, so the factor is 0. */
        const uint64_t factor = residue_at(y, 0, wide);
        set_residue(y, 0, wide, 0);
        entries_add_scaled(y, words_of(x, wide, count, &left, &m), factor, wide, count, &m);
        break;
    }
    case TERMWISE_INVERT:
        if (!invert(y, x, wide, n, &m)) return POLY_SINGULAR;
        break;
    }
    residues_copy(out, wide, y, wide, n);
    return 0;
}
