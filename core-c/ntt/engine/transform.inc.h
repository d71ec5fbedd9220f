/* A template (see ../kernel.h): the transform, written once for every arithmetic. It is
 * Cooley-Tukey forward from natural order, and Gentleman-Sande back.
 *
 * Twiddles form a binary tree. Node k splits x^2m - w[k]^2 into x^m - w[k], node 2k, and
 * x^m + w[k], node 2k + 1. With w[0] = 1 and w[1] = sqrt(-1), x^n - 1 starts at node 0 and
 * x^n + 1 at node 1. Tables are in that order on every target.
 *
 * The spectrum is in bit-reversed order, except that each run of 2 * LANES entries holds its even
 * entries and then its odd ones. Arrays are padded to NTT_TAIL_VECTORS vectors, and tables by as
 * many words; the padding takes no part in the result. */

/* The tail takes this many vectors at a time, to hide latency. A very long butterfly hides its own,
 * so there more vectors would only add to what a page downloads. */
#if defined(KERNEL_JIT_TAIL) && defined(RK_JIT)
#define TAIL_VECTORS KERNEL_JIT_TAIL
#else
#define TAIL_VECTORS NTT_TAIL_VECTORS
#endif

/* Vectors of 64 bytes come with 32 registers. A light kernel leaves enough of them free for twice
 * as many vectors, and needs those to hide its latency. */
#if defined(KERNEL_IS_LIGHT) && VEC_BYTES == 64
#define LONG_TAIL_VECTORS (2 * TAIL_VECTORS)
#else
#define LONG_TAIL_VECTORS TAIL_VECTORS
#endif

enum {
    LOG_LANES = __builtin_ctz(LANES),
    TAIL_LAYERS = LOG_LANES + 1,
    /* A block of this many coefficients is finished while it is in the first-level cache: with as
     * many twiddles and companions it takes 24 KiB, of the usual 32. */
    LEAF = 8192 / WORD_BYTES,
};

RK_INLINE twiddle twiddle_at(const ntt_direction *t, size_t node, size_t count) {
    return (twiddle){lanes_repeat(t->values + node * WORD_BYTES, count),
                     lanes_repeat(t->companions + node * WORD_BYTES, count)};
}

RK_INLINE bool reduces(const ntt_direction *t, int layer) { return t->reductions >> layer & 1; }

RK_INLINE void butterfly(bool forward, lanes *a, lanes *b, twiddle w, bool reducing,
                         const field *f) {
    if (forward)
        forward_butterfly(a, b, w, reducing, f);
    else
        inverse_butterfly(a, b, w, reducing, f);
}

/* The node of this layer that covers coefficient `at`. */
RK_INLINE size_t node_of(const ntt_direction *t, int layer, size_t at) {
    return (t->first_node << layer) + (at >> (t->layers - layer));
}

/* One layer over x[from .. to), whose gap is at least a vector. */
RK_INLINE void one_layer(bool forward, coef *x, size_t from, size_t to, int layer,
                         const ntt_direction *t, const field *f) {
    const size_t gap = (size_t)1 << (t->layers - layer - 1);
    const bool reducing = reduces(t, layer);
    size_t node = node_of(t, layer, from);
    for (coef *block = x + from; block < x + to; block += 2 * gap, node++) {
        const twiddle w = twiddle_at(t, node, 1);
        RK_NO_UNROLL
        for (coef *p = block; p < block + gap; p += LANES) {
            lanes a = lanes_load(p), b = lanes_load(p + gap);
            butterfly(forward, &a, &b, w, reducing, f);
            lanes_store(p, a);
            lanes_store(p + gap, b);
        }
    }
}

/* This layer and the next, in one trip through memory. */
RK_INLINE void two_layers(bool forward, coef *x, size_t from, size_t to, int layer,
                          const ntt_direction *t, const field *f) {
    const size_t gap = (size_t)1 << (t->layers - layer - 2);
    const bool outer = reduces(t, layer), inner = reduces(t, layer + 1);
    size_t node = node_of(t, layer, from);
    for (coef *block = x + from; block < x + to; block += 4 * gap, node++) {
        const twiddle w = twiddle_at(t, node, 1);
        const twiddle left = twiddle_at(t, 2 * node, 1), right = twiddle_at(t, 2 * node + 1, 1);
        RK_NO_UNROLL
        for (coef *p = block; p < block + gap; p += LANES) {
            lanes a = lanes_load(p), b = lanes_load(p + gap);
            lanes c = lanes_load(p + 2 * gap), d = lanes_load(p + 3 * gap);
            if (forward) {
                forward_butterfly(&a, &c, w, outer, f);
                forward_butterfly(&b, &d, w, outer, f);
                forward_butterfly(&a, &b, left, inner, f);
                forward_butterfly(&c, &d, right, inner, f);
            } else {
                inverse_butterfly(&a, &b, left, inner, f);
                inverse_butterfly(&c, &d, right, inner, f);
                inverse_butterfly(&a, &c, w, outer, f);
                inverse_butterfly(&b, &d, w, outer, f);
            }
            lanes_store(p, a);
            lanes_store(p + gap, b);
            lanes_store(p + 2 * gap, c);
            lanes_store(p + 3 * gap, d);
        }
    }
}

/* Moves the lanes of a pair so that the butterflies of tail stage `stage` span its two vectors, or
 * back again. The bits of the index that earlier stages have handled collect in the low bits of the
 * lane number, so each stage's twiddles are consecutive in the table, and repeat across the
 * vector. */
RK_INLINE void regroup(bool forward, lanes *a, lanes *b, int stage) {
#ifdef lanes_zip
    if (stage == 0) return;
    /* Zips stay within 16-byte halves, so a vector of two halves first exchanges those. */
    if (stage == 1 && LANES * WORD_BYTES == 32)
        lanes_swap_halves(a, b);
    else if (forward)
        lanes_zip(a, b);
    else
        lanes_unzip(a, b);
#else
    (void)forward;
    (void)a;
    (void)b;
    (void)stage;
#endif
}

/* The last TAIL_LAYERS layers over x[from .. to), in registers, on several pairs of vectors at a
 * time to hide latency. A transform with fewer layers skips the first stages. */
RK_INLINE void tail_by(size_t vectors, bool forward, coef *x, size_t from, size_t to,
                       const ntt_direction *t, const field *f) {
    const bool is_long = LONG_TAIL_VECTORS > TAIL_VECTORS && vectors == LONG_TAIL_VECTORS;
    RK_NO_UNROLL
    for (size_t at = from; at < to; at += vectors * LANES) {
        lanes v[LONG_TAIL_VECTORS];
        RK_UNROLL
        for (size_t i = 0; i < vectors; i++) v[i] = lanes_load(x + at + i * LANES);
        RK_UNROLL
        for (int step = 0; step < TAIL_LAYERS; step++) {
            const int stage = forward ? step : LOG_LANES - step;
            const int layer = t->layers - TAIL_LAYERS + stage;
            RK_UNROLL
            for (size_t i = 0; i < vectors / 2; i++)
                if (forward) regroup(true, &v[2 * i], &v[2 * i + 1], stage);
            /* A long tail has every layer, and is faster if the compiler knows that. */
            if (is_long || layer >= 0) {
                const size_t node = (t->first_node << layer) + (at >> (TAIL_LAYERS - stage));
                const size_t count = (size_t)1 << stage;
                RK_UNROLL
                for (size_t i = 0; i < vectors / 2; i++) {
                    const twiddle w = twiddle_at(t, node + i * count, count);
                    butterfly(forward, &v[2 * i], &v[2 * i + 1], w, reduces(t, layer), f);
                }
            }
            RK_UNROLL
            for (size_t i = 0; i < vectors / 2; i++)
                if (!forward) regroup(false, &v[2 * i], &v[2 * i + 1], stage);
        }
        RK_UNROLL
        for (size_t i = 0; i < vectors; i++)
            lanes_store(x + at + i * LANES, forward ? reduce_spectrum(v[i], f) : v[i]);
    }
}

RK_INLINE void tail(bool forward, coef *x, size_t from, size_t to, const ntt_direction *t,
                    const field *f) {
    if (LONG_TAIL_VECTORS > TAIL_VECTORS && to - from >= LONG_TAIL_VECTORS * LANES)
        tail_by(LONG_TAIL_VECTORS, forward, x, from, to, t, f);
    else
        tail_by(TAIL_VECTORS, forward, x, from, to, t, f);
}

/* Transforms x in place, depth first. A leaf is a block that fits in the cache, and the butterflies
 * of a larger block run just before its first leaf is reached. `done` layers have already run. */
RK_INLINE void ntt_forward(coef *x, int done, const ntt_direction *t, const field *f) {
    const size_t n = (size_t)1 << t->layers, leaf = n < LEAF ? n : LEAF;
    const int head = t->layers - TAIL_LAYERS, odd = (head - done) & 1;
    if (head > 0 && odd) one_layer(true, x, 0, n, done, t, f);
    for (size_t at = 0; at < n; at += leaf) {
        for (int layer = done + odd; layer < head; layer += 2) {
            const size_t span = n >> layer > leaf ? n >> layer : leaf;
            if ((at & (span - 1)) == 0) two_layers(true, x, at, at + span, layer, t, f);
        }
        tail(true, x, at, at + leaf, t, f);
    }
}

/* The inverse, times a constant c / n that the last layer applies: scale[0] is c / n, and scale[1]
 * is that times the layer's own twiddle. Every result comes from `multiply`, and so has its
 * bound. */
RK_INLINE void ntt_inverse(coef *x, const ntt_direction *t, const twiddle scale[2],
                           const field *f) {
    const size_t n = (size_t)1 << t->layers, leaf = n < LEAF ? n : LEAF;
    const int head = t->layers - TAIL_LAYERS;
    for (size_t end = leaf; end <= n; end += leaf) {
        tail(false, x, end - leaf, end, t, f);
        for (int layer = head - 2; layer > 0; layer -= 2) {
            const size_t span = n >> layer > leaf ? n >> layer : leaf;
            if ((end & (span - 1)) == 0) two_layers(false, x, end - span, end, layer, t, f);
        }
    }
    if (head <= 0) {
        RK_NO_UNROLL
        for (coef *p = x; p < x + n; p += LANES)
            lanes_store(p, multiply(lanes_load(p), scale[0], f));
        return;
    }
    if (!(head & 1)) one_layer(false, x, 0, n, 1, t, f);
    RK_NO_UNROLL
    for (coef *p = x; p < x + n / 2; p += LANES) {
        const lanes a = lanes_load(p), b = lanes_load(p + n / 2);
        lanes_store(p, multiply(sum(a, b, f), scale[0], f));
        lanes_store(p + n / 2, multiply(difference(a, b, f), scale[1], f));
    }
}
