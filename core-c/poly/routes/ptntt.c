/* PtNTT: a split by index in which the second factor has m - 1 further parts, in place of products
 * with the table NTT(z). Part m - 1 + j is z times part j. */
#include "../parts.h"

static bool arrange(layout *l) {
    l->spectrum_parts = 2 * l->parts - 1;
    return true;
}

static void to_spectrum(uint8_t *spectrum, const operand *f, bool second, const context *x) {
    const layout *l = &x->l;
    const two_arrays arrays = split_by_index(f, x);
    transform_parts(spectrum, arrays.full, l->parts, x);
    if (!second) return;

    /* Multiplying by z moves each coefficient up one place, and wraps the last one around. */
    const size_t count = l->size >> l->rounds, width = residue_bytes(l->wide);
    const uint8_t zero[sizeof(uint64_t)] = {0};
    uint8_t *shifted = arrays.free;
    for (size_t j = 1; j < l->parts; j++) {
        const uint8_t *part = arrays.full + j * count * width;
        residues_add(shifted, zero, part + (count - 1) * width, l->negacyclic, l->wide, 1, &x->m);
        rk_copy(shifted + width, part, (count - 1) * width);
        transform_parts(PART(spectrum, l->parts - 1 + j), shifted, 1, x);
    }
}

/* m^2 products. A term that wraps takes z * b[m + at - i]. */
static void multiply(const spectra *s, const layout *l) {
    const size_t m = l->parts;
    for (size_t at = 0; at < m; at++) {
        for (size_t i = 0; i < m; i++) {
            const size_t j = i <= at ? at - i : m - 1 + (m + at - i);
            multiply_part(PART(s->sum, at), PART(s->a, i), PART(s->b, j), s->accumulate || i > 0,
                          s->c, l);
        }
    }
}

const poly_route route_ptntt = {
    .purpose = NTT_FOR_PARTS,
    .arrange = arrange,
    .to_spectrum = to_spectrum,
    .multiply = multiply,
    .from_sum = invert_by_index,
};
