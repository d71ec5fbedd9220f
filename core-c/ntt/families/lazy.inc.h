/* A template (see ../kernel.h): the family of kernels with Scott's lazy butterflies, on unsigned
 * values. Bounds are excesses: a value of excess e lies in [0, e * q).
 *
 * A subtraction adds a multiple of q to stay positive. A reduction subtracts c->step if it can,
 * which halves the largest excess: for the widest q this is Harvey's butterfly, and for a narrow
 * one it never runs. */

RK_INLINE lanes sum(lanes a, lanes b, const field *f) {
    (void)f;
    return unsigned_add(a, b);
}
RK_INLINE lanes difference(lanes a, lanes b, const field *f) {
    return unsigned_offset_sub(a, b, f->step);
}
RK_INLINE lanes reduce(lanes a, const field *f) { return unsigned_fold(a, f->step); }
RK_INLINE lanes reduce_spectrum(lanes a, const field *f) {
    return f->reduces_spectrum ? reduce(only_here(a), f) : a;
}

RK_INLINE void forward_butterfly(lanes *a, lanes *b, twiddle w, bool reducing, const field *f) {
    const lanes u = reducing ? reduce(only_here(*a), f) : *a, t = multiply(*b, w, f);
    *a = unsigned_add(u, t);
    *b = unsigned_offset_sub(u, t, f->product_offset);
}

RK_INLINE void inverse_butterfly(lanes *a, lanes *b, twiddle w, bool reducing, const field *f) {
    const lanes total = unsigned_add(*a, *b);
    *b = multiply(difference(*a, *b, f), w, f);
    *a = reducing ? reduce(only_here(total), f) : total;
}

RK_INLINE lanes combine(lanes a, lanes b, bool subtract, const field *f) {
    const lanes r = subtract ? unsigned_offset_sub(a, b, f->sum_step) : unsigned_add(a, b);
    return unsigned_fold(r, f->sum_step);
}

/* The excess of c->step, which is q times a power of two. The division is exact, so it is a
 * multiplication by 1/q (mod 2^64). */
RK_INLINE int64_t step_excess(const ntt_constants *c) { return (int64_t)(c->step * c->inverse); }

RK_INLINE int64_t multiply_bound(int64_t most, const ntt_constants *c) {
    (void)most;
    return product_excess(c->q);
}
RK_INLINE int64_t reduce_bound(int64_t most, const ntt_constants *c) {
    (void)most;
    return step_excess(c);
}

#include "../engine/schedule.inc.h"

/* R = 2^WORD_BITS is both the end of a word's range and Montgomery's radix. A kernel may use
 * less than its whole lane. */
#ifndef WORD_BITS
#define WORD_BITS (8 * WORD_BYTES)
#endif

/* Whether Montgomery's product of two spectra has at most this excess. It is below a * b / R + q,
 * which is an excess of spectrum^2 * q / R + 1. Here q / R is rounded up to 32 binary places. */
RK_INLINE bool holds_product(int64_t excess, int64_t spectrum, uint64_t q) {
    const int64_t q_over_r = (int64_t)((q - 1) >> (WORD_BITS - 32)) + 1;
    return (excess - 1) << 32 >= spectrum * spectrum * q_over_r;
}

static bool schedule(ntt_constants *c, int layers, ntt_purpose purpose) {
    /* A butterfly adds two results of `multiply`, so one must fit in half a word. */
    const uint64_t quarter_r = (uint64_t)1 << (WORD_BITS - 2);
    const int64_t least = product_excess(c->q);
    if (!supports(c, purpose) || c->q >= 2 * quarter_r >> __builtin_ctzll(least)) return false;

    /* Values reach twice the step, so the step can be as large as R/2. It need not exceed the
     * largest sum of the inverse transform, which doubles in each layer (Scott's n * q). */
    c->step = (uint64_t)least * c->q;
    for (int layer = 1; layer < layers && c->step <= quarter_r; layer++) c->step *= 2;
    const int64_t step = step_excess(c), limit = 2 * step;
    const int64_t spectrum = schedule_forward(c, layers, least, limit, limit);

    /* The excess of a sum of products is kept to the least power of two that holds one product. The
     * step is always large enough, once both factors are reduced below c->step <= R/2. With
     * NTT_FOR_PARTS, sums are multiplied too. */
    int64_t sums = 1;
    while (sums < step && !holds_product(sums, spectrum, c->q)) sums *= 2;
    if (purpose == NTT_FOR_PARTS) sums = step;
    c->reduces_spectrum = sums == step && spectrum > step;
    c->sum_step = (uint64_t)sums * c->q;
    return spectrum && schedule_inverse(c, layers, sums, limit);
}

#include "../engine/transform.inc.h"

#include "../engine/table.inc.h"
