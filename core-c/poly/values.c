/* The transform as callers see it: values in natural order, with no factor. */
#include "layout.h"
#include "poly_ops.h"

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
    layout l;
    const operand from = {a, a_length >> (a_kind >> 1), a_kind};
    if (!layout_of(&l, shape, n) || l.route != ROUTE_VALUES || plan_length != l.plan_bytes ||
        work < l.scratch_bytes || from.count > n || out_length != n * residue_bytes(l.wide_out))
        return POLY_MALFORMED;

    const ntt_kernel *k = l.kernel;
    modulus m;
    ntt_plan transform;
    rk_copy(&m, plan, sizeof m);
    open_plan(&transform, plan, 0, &l);
    /* A short spectrum is spread over a pair of vectors. */
    const size_t count = n < 2 * NTT_STEP ? 2 * NTT_STEP : n;
    uint8_t *residues = scratch + l.residues_at, *spare = scratch + l.spare_at;
    residues_reduce(residues, l.wide, count, &from, &m);
    if (inverse) {
        rk_zero(spare, 2 * NTT_STEP * residue_bytes(l.wide));
        reorder(spare, l.wide, residues, l.wide, true, &l);
        load_part(scratch, spare, count, &l);
        k->inverse(scratch, &transform);
        k->store(residues, scratch, count, &transform.c);
        residues_copy(out, l.wide_out, residues, l.wide, n);
    } else {
        load_part(scratch, residues, count, &l);
        k->forward(scratch, &transform);
        k->adjust(scratch, count, &transform.c);
        k->store(residues, scratch, count, &transform.c);
        reorder(out, l.wide_out, residues, l.wide, false, &l);
    }
    return 0;
}
