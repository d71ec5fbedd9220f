/* Scott's lazy version for the Fermat prime 65537 (his section 3.4), with no Montgomery form. */
#include "field32.h"

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return u32_fermat(a, w.value, f->q);
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) { return u32_fermat(a, b, f->q); }
RK_INLINE lanes finish(lanes a, const field *f) { return u32_fold(a, f->q); }

#include "kernel_lazy.h"

static bool schedule(ntt_constants *c, int layers, ntt_purpose purpose) {
    c->radix = 1;
    return c->q == 65537 && purpose != NTT_FOR_PARTS && schedule_lazy(c, layers, purpose);
}

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    return (void)fraction, (void)c, (ntt_factor){.value = w};
}

#include "kernel_functions.h"

const ntt_kernel ntt_fermat32 = {KERNEL_FUNCTIONS};
