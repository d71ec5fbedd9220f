/* A template (see ../kernel.h) that places reductions by Scott's method: follow the worst case
 * through the layers, and reduce only where the next step could otherwise overflow. The interval
 * build checks the outcome against the kernel itself. */

RK_INLINE int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

/* `most` bounds the input. `limit` is the largest value that multiply and reduce accept, and
 * `spectrum_limit` the largest that reduce_spectrum accepts. Returns the bound after the last
 * layer, or 0 if overflow cannot be avoided. */
static int64_t schedule_forward(ntt_constants *c, int layers, int64_t most, int64_t limit,
                                int64_t spectrum_limit) {
    c->forward_reductions = 0;
    for (int layer = 0; layer < layers; layer++) {
        if (most > limit) return 0;
        const int64_t growth = multiply_bound(most, c);
        if (most + growth > (layer == layers - 1 ? spectrum_limit : limit)) {
            c->forward_reductions |= 1u << layer;
            most = reduce_bound(most, c);
        }
        most += growth;
    }
    return most <= spectrum_limit ? most : 0;
}

/* False if overflow cannot be avoided. The last layer multiplies both halves, so it never
 * reduces. */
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
