/* A template (see ../kernel.h): the family of kernels that keep every value in [0, q), with masks,
 * and so have no reductions to place. */

RK_INLINE lanes reduce_spectrum(lanes a, const field *f) {
    (void)f;
    return a;
}
RK_INLINE lanes to_residue(lanes a, const field *f) {
    (void)f;
    return a;
}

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

static bool schedule(ntt_constants *c, int layers, ntt_purpose purpose) {
    (void)layers;
    return supports(c, purpose);
}

#include "../engine/transform.inc.h"

#include "../engine/table.inc.h"
