/* The route without products. It is the transform as callers see it: values in natural order, with
 * no factor. */
#include "../steps.h"
#include "poly_ops.h"

const poly_route route_values = {.purpose = NTT_FOR_VALUES};

RK_INLINE uint32_t reverse32(uint32_t x) {
    x = __builtin_bswap32(x);
    x = (x >> 4 & 0x0f0f0f0f) | (x & 0x0f0f0f0f) << 4;
    x = (x >> 2 & 0x33333333) | (x & 0x33333333) << 2;
    return (x >> 1 & 0x55555555) | (x & 0x55555555) << 1;
}

/* Copies between natural order and the engine's, a pair of the engine's entries at a time: those
 * are values j and j + n/2. */
RK_INLINE void reorder(uint8_t *out, bool out_wide, const uint8_t *x, bool wide, bool to_engine,
                       const layout *l) {
    const size_t lanes = l->kernel->lanes, half = l->n / 2;
    const int shift = 32 - l->layers;
    if (half == 0) set_residue(out, 0, out_wide, residue_at(x, 0, wide));
    for (size_t pair = 0; pair < half; pair++) {
        const size_t j = reverse32((uint32_t)(2 * pair)) >> shift,
                     at = 2 * pair - (pair & (lanes - 1));
        set_residue(out, to_engine ? at : j, out_wide, residue_at(x, to_engine ? j : at, wide));
        set_residue(out, to_engine ? at + lanes : j + half, out_wide,
                    residue_at(x, to_engine ? j + half : at + lanes, wide));
    }
}

int32_t rk_poly_transform(uint32_t shape, uint32_t n, uint32_t work, const uint8_t *plan,
                          size_t plan_length, uint32_t inverse, uint32_t a_kind, const uint8_t *a,
                          size_t a_length, uint8_t *out, size_t out_length, uint8_t *scratch) {
    context x;
    const layout *l = &x.l;
    const operand from = operand_of(a_kind, a, a_length);
    if (!open_context(&x, shape, n, plan, plan_length, scratch, work) ||
        l->route != &route_values || from.count > n || !is_result(out_length, &x))
        return POLY_MALFORMED;

    open_prime(&x, 0);
    const ntt_kernel *k = l->kernel;
    const ntt_constants *c = &x.transform.c;
    const size_t count = n < LEAST_RESIDUES ? LEAST_RESIDUES : n;
    uint8_t *spectrum = scratch, *residues = residue_array(&x), *reordered = spare_array(&x);
    residues_reduce(residues, l->wide, count, &from, &x.m);
    if (inverse) {
        rk_zero(reordered, LEAST_RESIDUES * residue_bytes(l->wide));
        reorder(reordered, l->wide, residues, l->wide, true, l);
        load_part(spectrum, reordered, count, l);
        k->inverse(spectrum, &x.transform);
        k->to_residues(residues, spectrum, count, c);
        residues_copy(out, l->wide_out, residues, l->wide, n);
    } else {
        load_part(spectrum, residues, count, l);
        k->forward(spectrum, &x.transform);
        k->multiply(spectrum, count, &c->correction, c);
        k->to_residues(residues, spectrum, count, c);
        reorder(out, l->wide_out, residues, l->wide, false, l);
    }
    return 0;
}
