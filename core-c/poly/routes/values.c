/* The route of the public `ntt` and `intt`, which has no products. Its values are residues, in the
 * caller's order and with no extra factor. */
#include "../reorder.h"
#include "../steps.h"
#include "poly_ops.h"

/* Whether the spectrum's words are wide enough for residues. If not, the residues need a spare
 * array. */
RK_INLINE bool holds_residues(const layout *l) {
    return l->kernel->word_bytes == l->kernel->residue_bytes;
}

static bool arrange(layout *l) {
    l->spectrum_parts = 0;
    l->spare_arrays = !holds_residues(l);
    return l->kernel->lanes <= NTT_STEP; /* as reorder.c needs */
}

const poly_route route_values = {.purpose = NTT_FOR_VALUES, .arrange = arrange};

int32_t rk_poly_transform(uint32_t shape, uint32_t n, uint32_t work, const uint8_t *plan,
                          size_t plan_length, uint32_t inverse, uint32_t reversed, uint32_t a_kind,
                          const uint8_t *a, size_t a_length, uint8_t *out, size_t out_length,
                          uint8_t *scratch, rk_cpu cpu) {
    context x;
    const layout *l = &x.l;
    const operand from = operand_of(a_kind, a, a_length);
    if (!open_context(&x, shape, n, plan, plan_length, scratch, work, cpu) ||
        l->route != &route_values || from.count > n || !is_result(out_length, &x))
        return POLY_MALFORMED;

    open_prime(&x, 0);
    const ntt_kernel *k = l->kernel;
    const ntt_constants *c = &x.transform.c;
    const size_t count = n < LEAST_RESIDUES ? LEAST_RESIDUES : n;
    uint8_t *spectrum = scratch, *tile = scratch + l->scratch_bytes;
    uint8_t *residues = holds_residues(l) ? spectrum : spare_array(&x);
    uint8_t *result = l->wide == l->wide_out ? out : residue_array(&x);
    if (inverse) {
        AT_WIDTH(l, residues_reduce)(residue_array(&x), l->wide, n, &from, &x.m);
        rk_zero(residues, LEAST_RESIDUES * residue_bytes(l->wide));
        reorder(residue_array(&x), residues, true, reversed, tile, l);
        load_part(spectrum, residues, count, l);
        invert_parts(result, spectrum, &x);
    } else {
        AT_WIDTH(l, residues_reduce)(residues, l->wide, count, &from, &x.m);
        load_part(spectrum, residues, count, l);
        k->forward(spectrum, &x.transform);
        k->multiply(spectrum, count, &c->correction, c);
        k->to_residues(residues, spectrum, count, c);
        reorder(result, residues, false, reversed, tile, l);
    }
    if (result != out) residues_copy(out, l->wide_out, result, l->wide, n);
    return 0;
}
