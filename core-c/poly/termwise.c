/* The operations that treat each coefficient alone, for any modulus and with no plan. */
#include "../arith/word64.h"
#include "layout.h"
#include "poly_ops.h"

enum { ADD, SUBTRACT, CENTER, SCALE };

int32_t rk_poly_termwise(uint32_t operation, uint32_t n, uint32_t wide, const uint8_t *setup,
                         uint32_t a_kind, const uint8_t *a, size_t a_length, uint32_t b_kind,
                         const uint8_t *b, size_t b_length, uint8_t *out, uint8_t *scratch) {
    const operand left = {a, a_length >> (a_kind >> 1), a_kind},
                  right = {b, b_length >> (b_kind >> 1), b_kind};
    if (left.count > n || right.count > n) return POLY_MALFORMED;
    modulus m;
    rk_copy(&m, setup, sizeof m);
    uint8_t *x = scratch, *y = scratch + n * residue_bytes(wide);
    residues_reduce(x, wide, n, &left, &m);
    residues_reduce(y, wide, n, &right, &m);

    if (operation <= SUBTRACT) residues_add(out, x, y, operation == SUBTRACT, wide, n, &m);
    for (size_t i = 0; operation > SUBTRACT && i < n; i++) {
        const uint64_t r = residue_at(x, i, wide);
        if (operation == CENTER)
            set_residue(out, i, wide, r - (m.q & word_below((m.q - 1) / 2, r)));
        else
            set_residue(out, i, wide, word_montgomery(r, residue_at(y, i, wide), m.q, m.inverse));
    }
    return 0;
}
