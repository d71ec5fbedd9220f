/* Exact conversion of an integer's residues from one set of moduli (the sources) to another (the
 * targets).
 *
 * Garner's algorithm writes the integer in mixed radix, with a digit for each source. Each digit is
 * a weighted sum of those before it and of that source's residue, and each result is a weighted sum
 * of all the digits. ts/poly/convert.ts works out the weights, and the offsets that centre it. */
#include "entrywise.h"
#include "poly_ops.h"

/* The words of a row of the table. There is a weight for each source. */
enum { ROW_MODULUS, ROW_OFFSET, ROW_WEIGHTS };

RK_INLINE uint64_t word_of(const uint8_t *row, size_t word) { return load_u64(row + 8 * word); }

/* sum = the row's offset, plus its weighted sum of the first `terms` arrays of digits. */
static void weigh(uint8_t *sum, const uint8_t *digits, size_t terms, size_t count,
                  const uint8_t *row, const modulus *m) {
    entries_fill(sum, 0, count, true, word_of(row, ROW_OFFSET));
    for (size_t i = 0; i < terms; i++) {
        const uint64_t weight = word_of(row, ROW_WEIGHTS + i);
        if (weight) entries_add_scaled(sum, digits + 8 * count * i, weight, true, count, m);
    }
}

/* The integers of one source: n of them, or as many as there are. */
RK_INLINE operand slice_of(const operand *all, size_t source, size_t n) {
    const size_t start = source * n < all->count ? source * n : all->count;
    const size_t left = all->count - start;
    return (operand){all->bytes + (start << KIND_LOG_BYTES(all->kind)), left < n ? left : n,
                     all->kind};
}

int32_t rk_poly_convert(uint32_t n, uint32_t sources, uint32_t targets, uint32_t wide,
                        const uint8_t *table, uint32_t a_kind, const uint8_t *a, size_t a_length,
                        uint8_t *out, uint8_t *scratch) {
    const operand from = operand_of(a_kind, a, a_length);
    if (from.count > sources * n) return POLY_MALFORMED;
    const size_t count = whole_blocks(n), row_bytes = 8 * (ROW_WEIGHTS + sources);
    uint8_t *spare = scratch, *digits = scratch + 8 * count;
    const uint8_t *row = table;

    for (size_t i = 0; i < sources; i++, row += row_bytes) {
        const modulus m = plain_modulus(word_of(row, ROW_MODULUS));
        const operand slice = slice_of(&from, i, n);
        uint8_t *digit = digits + 8 * count * i;
        const uint8_t *words = words_of(spare, true, count, &slice, &m);
        weigh(digit, digits, i, count, row, &m);
        entries_add_scaled(digit, words, word_of(row, ROW_WEIGHTS + i), true, count, &m);
    }
    for (size_t i = 0; i < targets; i++, row += row_bytes) {
        const modulus m = plain_modulus(word_of(row, ROW_MODULUS));
        weigh(spare, digits, sources, count, row, &m);
        residues_copy(out + i * n * residue_bytes(wide), wide, spare, true, n);
    }
    return 0;
}
