/* For a q with too few roots: a transform that stops early, as Kyber's does. That is a split by
 * index, with the parts multiplied by schoolbook. */
#include "../parts.h"

static bool arrange(layout *l) {
    l->work_parts = 1;
    return true;
}

/* m^2 products. The terms that wrap are summed first, and multiplied by z once. */
static void multiply(const spectra *s, const layout *l) {
    const size_t m = l->parts;
    uint8_t *wrapped = s->work;
    for (size_t at = 0; at < m; at++) {
        uint8_t *sum = PART(s->sum, at);
        for (size_t i = 0; i <= at; i++)
            multiply_part(sum, PART(s->a, i), PART(s->b, at - i), s->accumulate || i > 0, s->c, l);
        for (size_t i = at + 1; i < m; i++)
            multiply_part(wrapped, PART(s->a, i), PART(s->b, m + at - i), i > at + 1, s->c, l);
        if (at + 1 < m) multiply_part(sum, s->z, wrapped, true, s->c, l);
    }
}

const poly_route route_early = {
    .purpose = NTT_FOR_PARTS,
    .any_length = true,
    .arrange = arrange,
    .to_spectrum = transform_by_index,
    .multiply = multiply,
    .from_sum = invert_by_index,
};
