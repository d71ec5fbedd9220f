/* Scott's lazy version for the Fermat prime 65537 (his section 3.4), with no Montgomery form. */
#include "lazy_field32.h"

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return u32_fermat(a, w.value, f->q);
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) { return u32_fermat(a, b, f->q); }
RK_INLINE lanes to_residue(lanes a, const field *f) { return u32_fold(a, f->q); }

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    (void)fraction;
    (void)c;
    return (ntt_factor){.value = w};
}

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    c->radix = 1;
    return c->q == 65537 && purpose != NTT_FOR_PARTS;
}

enum { HAS_COMPANIONS = false, END_POWER = 0, PRODUCT_POWER = 0 };
#define KERNEL ntt_fermat32
#include "../families/lazy.inc.h"
