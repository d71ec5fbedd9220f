/* One transform of each factor, modulo q itself. */
#include "../steps.h"

static bool arrange(layout *l) {
    l->spare_arrays = 0;
    l->straight = l->n == l->size && l->n == l->part_count && l->wide == l->wide_out;
    return true;
}

static void to_spectrum(uint8_t *spectrum, const operand *f, bool second, const context *x) {
    const ntt_kernel *k = x->l.kernel;
    (void)second;
    if (takes_as_words(f, &x->l)) {
        k->forward_words(spectrum, f->bytes, &x->transform);
    } else if (k->word_bytes == k->residue_bytes) {
        reduce_factor(spectrum, f, x);
        transform_whole(spectrum, spectrum, x);
    } else if (x->l.straight) {
        /* A spectrum of 16-bit words cannot hold 32-bit residues, so the factor is reduced directly
         * to 16-bit words. */
        AT_WIDTH(&x->l, residues_reduce_short)(spectrum, x->l.size, f, &x->prime_modulus);
        k->forward(spectrum, &x->transform);
    } else {
        reduce_factor(residue_array(x), f, x);
        transform_whole(spectrum, residue_array(x), x);
    }
}

static void from_sum(uint8_t *out, uint8_t *sum, const context *x) {
    if (needs_no_copy(&x->l)) {
        invert_whole(out, sum, x);
    } else {
        invert_whole(residue_array(x), sum, x);
        write_result(out, residue_array(x), x);
    }
}

const poly_route route_direct = {
    .purpose = NTT_FOR_PRODUCTS,
    .any_length = true,
    .arrange = arrange,
    .to_spectrum = to_spectrum,
    .multiply = multiply_whole,
    .from_sum = from_sum,
};
