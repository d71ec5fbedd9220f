/* A template (see ../kernel.h): the family of kernels on signed values, which grow until the
 * schedule has them reduced. Bounds are magnitudes. */

#include "../engine/schedule.inc.h"
#include "signed_butterflies.inc.h"

RK_INLINE lanes combine(lanes a, lanes b, bool subtract, const field *f) {
    return reduce(subtract ? lanes_sub(a, b) : lanes_add(a, b), f);
}

static bool schedule(ntt_constants *c, int layers, ntt_purpose purpose) {
    if (!supports(c, purpose)) return false;
    const int64_t q = (int64_t)c->q, limit = multiply_limit(c);
    const int64_t transformed = schedule_forward(c, layers, q, limit, reduce_spectrum_limit(c));
    if (!transformed) return false;

    /* Finds a bound for a sum of any number of products, by raising it until one more operation
     * cannot exceed it. */
    const int64_t spectrum = reduce_spectrum_bound(transformed, c);
    int64_t sums = 0;
    if (purpose == NTT_FOR_PARTS) sums = spectrum; /* spectra are summed too */
    if (purpose == NTT_FOR_VALUES) sums = q;       /* the inverse starts from residues */
    for (int64_t before = -1; sums != before;) {
        if (2 * sums > limit) return false;
        before = sums;
        sums = larger(sums, product_bound(purpose == NTT_FOR_PARTS ? sums : spectrum, c));
        sums = larger(sums, reduce_bound(2 * before, c));
    }
    return schedule_inverse(c, layers, sums, limit);
}

#include "../engine/transform.inc.h"

#include "../engine/table.inc.h"
