/* What the kernels on signed values share. Bounds are magnitudes. The including file defines
 * those of schedule.h, settle_bound(b, c), and product_bound(b, c) for two factors within b. */
#ifndef RK_NTT_KERNEL_SIGNED_H
#define RK_NTT_KERNEL_SIGNED_H

#include "schedule.h"

RK_INLINE lanes combine(lanes a, lanes b, bool subtract, const field *f) {
    return reduce(subtract ? lanes_sub(a, b) : lanes_add(a, b), f);
}

static bool schedule_signed(ntt_constants *c, int layers, ntt_purpose purpose, int64_t limit,
                            int64_t last_limit) {
    const int64_t q = (int64_t)c->q;
    const int64_t transformed = schedule_forward(c, layers, q, limit, last_limit);
    if (!transformed) return false;

    /* A bound that holds for a sum of any number of products: grow it until it is closed. */
    const int64_t spectrum = settle_bound(transformed, c);
    int64_t sums = purpose == NTT_FOR_PRODUCTS ? 0 : purpose == NTT_FOR_PARTS ? spectrum : q;
    for (int64_t before = -1; sums != before;) {
        if (2 * sums > limit) return false;
        before = sums;
        sums = larger(sums, product_bound(purpose == NTT_FOR_PARTS ? sums : spectrum, c));
        sums = larger(sums, reduce_bound(2 * before, c));
    }
    return schedule_inverse(c, layers, sums, limit);
}

#endif
