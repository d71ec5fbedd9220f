/* Karatsuba-NTT: a split into consecutive blocks, with products paired by Karatsuba's identity. */
#include "../parts.h"

static bool arrange(layout *l) {
    l->work_parts = work_of_pairs(l->parts);
    l->spare_arrays = 2; /* for the blocks' products, which are twice their length */
    return true;
}

static void to_spectrum(uint8_t *spectrum, const operand *f, bool second, const context *x) {
    (void)second;
    reduce_factor(residue_array(x), f, x);
    transform_parts(spectrum, residue_array(x), x->l.parts, x);
}

/* The upper half of each block's product is added to the next block, after the inverse transforms.
 * Zhu et al. do that in the transform domain, where the last block would wrap with the wrong
 * sign. */
static void from_sum(uint8_t *out, uint8_t *sum, const context *x) {
    const layout *l = &x->l;
    const size_t count = l->size >> l->rounds, bytes = count * residue_bytes(l->wide);
    uint8_t *products = spare_array(x), *residues = residue_array(x);
    invert_parts(products, sum, x);
    for (size_t s = 0; s < l->parts; s++) {
        const uint8_t *spill = products + (2 * (s ? s : l->parts) - 1) * bytes;
        AT_WIDTH(l, residues_add)(residues + s * bytes, products + 2 * s * bytes, spill,
                                  s == 0 && l->negacyclic, l->wide, count, &x->m);
    }
    write_result(out, residues, x);
}

const poly_route route_karatsuba = {
    .purpose = NTT_FOR_PARTS,
    .in_blocks = true,
    .arrange = arrange,
    .to_spectrum = to_spectrum,
    .multiply = multiply_in_pairs,
    .from_sum = from_sum,
};
