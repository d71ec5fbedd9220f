/* Places reductions by Scott's method: follow the worst case through the layers, and reduce only
 * where the next step could otherwise overflow. The including file defines multiply_bound(b, c)
 * and reduce_bound(b, c), the bounds of those results for inputs within b. The interval build
 * checks the outcome against the kernel itself. */
#ifndef RK_NTT_SCHEDULE_H
#define RK_NTT_SCHEDULE_H

RK_INLINE int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

/* `limit` is the most that multiply and reduce accept, and `last_limit` the most that settle does.
 * Returns the bound after the last layer, or 0 if no placement serves. */
static int64_t schedule_forward(ntt_constants *c, int layers, int64_t most, int64_t limit,
                                int64_t last_limit) {
    c->forward_reductions = 0;
    for (int layer = 0; layer < layers; layer++) {
        if (most > limit) return 0;
        const int64_t growth = multiply_bound(most, c);
        if (most + growth > (layer == layers - 1 ? last_limit : limit)) {
            c->forward_reductions |= 1u << layer;
            most = reduce_bound(most, c);
        }
        most += growth;
    }
    return most <= last_limit ? most : 0;
}

static bool schedule_inverse(ntt_constants *c, int layers, int64_t most, int64_t limit) {
    c->inverse_reductions = 0;
    for (int layer = layers - 1; layer >= 0; layer--) {
        int64_t sums = 2 * most;
        if (sums > limit) return false;
        const int64_t products = multiply_bound(sums, c);
        if (layer > 0 && 2 * sums > limit) {
            c->inverse_reductions |= 1u << layer;
            sums = reduce_bound(sums, c);
        }
        most = larger(sums, products);
    }
    return most <= limit;
}

#endif
