/* Scott's lazy butterflies and their schedule, on unsigned values. Bounds are excesses: a value of
 * excess e lies in [0, e * q). The including file defines unsigned_add, unsigned_offset_sub and
 * unsigned_fold, multiply, product, and product_excess(q), the excess of multiply's result.
 * Its field has fold, sum_fold, settles, and product_offset = product_excess(q) * q.
 *
 * A subtraction adds a multiple of q to stay positive. A reduction subtracts c->fold if it can,
 * which halves the largest excess: for the widest q this is Harvey's butterfly, and for a narrow
 * one it never runs. */
#ifndef RK_NTT_KERNEL_LAZY_H
#define RK_NTT_KERNEL_LAZY_H

RK_INLINE lanes sum(lanes a, lanes b, const field *f) { return (void)f, unsigned_add(a, b); }
RK_INLINE lanes difference(lanes a, lanes b, const field *f) {
    return unsigned_offset_sub(a, b, f->fold);
}
RK_INLINE lanes settle(lanes a, const field *f) {
    return f->settles ? unsigned_fold(only_here(a), f->fold) : a;
}

RK_INLINE void forward_butterfly(lanes *a, lanes *b, twiddle w, bool reducing, const field *f) {
    const lanes u = reducing ? unsigned_fold(only_here(*a), f->fold) : *a, t = multiply(*b, w, f);
    *a = unsigned_add(u, t);
    *b = unsigned_offset_sub(u, t, f->product_offset);
}

RK_INLINE void inverse_butterfly(lanes *a, lanes *b, twiddle w, bool reducing, const field *f) {
    const lanes total = unsigned_add(*a, *b);
    *b = multiply(difference(*a, *b, f), w, f);
    *a = reducing ? unsigned_fold(only_here(total), f->fold) : total;
}

RK_INLINE lanes combine(lanes a, lanes b, bool subtract, const field *f) {
    const lanes r = subtract ? unsigned_offset_sub(a, b, f->sum_fold) : unsigned_add(a, b);
    return unsigned_fold(r, f->sum_fold);
}

/* The excess of c->fold, which is q times a power of two. */
RK_INLINE int64_t fold_excess(const ntt_constants *c) { return (int64_t)(c->fold * c->inverse); }

RK_INLINE int64_t multiply_bound(int64_t most, const ntt_constants *c) {
    return (void)most, product_excess(c->q);
}
RK_INLINE int64_t reduce_bound(int64_t most, const ntt_constants *c) {
    return (void)most, fold_excess(c);
}

#include "schedule.h"

static bool schedule_lazy(ntt_constants *c, int layers, ntt_purpose purpose) {
    enum { BITS = 8 * WORD_BYTES };
    const uint64_t quarter = (uint64_t)1 << (BITS - 2);
    const int64_t least = product_excess(c->q);
    if (c->q >= quarter) return false;

    /* As much as the word holds twice over, but no more than the inverse can reach: Scott's n * q.
     */
    c->fold = (uint64_t)least * c->q;
    for (int layer = 1; layer < layers && c->fold <= quarter; layer++) c->fold *= 2;
    const int64_t half = fold_excess(c);
    const int64_t spectrum = schedule_forward(c, layers, least, 2 * half, 2 * half);

    /* Montgomery's product is below a * b / R + q. With both factors below c->fold <= R/2, that is
     * below c->fold too. */
    const int64_t q_upper = (int64_t)((c->q - 1) >> (BITS - 32)) + 1;
    int64_t sums = 2;
    while (sums < half && (sums - 1) << 32 < spectrum * spectrum * q_upper) sums *= 2;
    if (purpose == NTT_FOR_PARTS) sums = half;
    c->settles = sums == half && spectrum > half;
    c->sum_fold = (uint64_t)sums * c->q;
    return spectrum && schedule_inverse(c, layers, sums, 2 * half);
}

#include "engine.h"

#endif
