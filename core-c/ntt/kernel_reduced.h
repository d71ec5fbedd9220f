/* Butterflies that keep every value in [0, q), with masks, and so need no schedule. The including
 * file defines sum, difference and multiply to do so. */
#ifndef RK_NTT_KERNEL_REDUCED_H
#define RK_NTT_KERNEL_REDUCED_H

RK_INLINE lanes settle(lanes a, const field *f) { return (void)f, a; }
RK_INLINE lanes finish(lanes a, const field *f) { return (void)f, a; }

RK_INLINE void forward_butterfly(lanes *a, lanes *b, twiddle w, bool reducing, const field *f) {
    const lanes t = multiply(*b, w, f);
    (void)reducing;
    *b = difference(*a, t, f);
    *a = sum(*a, t, f);
}

RK_INLINE void inverse_butterfly(lanes *a, lanes *b, twiddle w, bool reducing, const field *f) {
    const lanes total = sum(*a, *b, f);
    (void)reducing;
    *b = multiply(difference(*a, *b, f), w, f);
    *a = total;
}

RK_INLINE lanes combine(lanes a, lanes b, bool subtract, const field *f) {
    return subtract ? difference(a, b, f) : sum(a, b, f);
}

#include "engine.h"

#endif
