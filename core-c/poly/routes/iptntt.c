/* Improved PtNTT: a split by index, with the products of parts paired by Karatsuba's identity. */
#include "../parts.h"

static bool arrange(layout *l) {
    l->work_parts = work_of_pairs(l->parts);
    return true;
}

const poly_route route_iptntt = {
    .purpose = NTT_FOR_PARTS,
    .arrange = arrange,
    .to_spectrum = transform_by_index,
    .multiply = multiply_in_pairs,
    .from_sum = invert_by_index,
};
