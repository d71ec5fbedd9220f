/* Scott's lazy version (his section 3.3): Montgomery products, left below 2q, for q < 2^30. */
#include "lazy_field32.h"

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return u32_montgomery_const(a, w.value, f->q, f->inverse);
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return u32_montgomery(a, b, f->q, f->inverse);
}
RK_INLINE lanes to_residue(lanes a, const field *f) { return u32_fold(a, f->q); }

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    return (ntt_factor){.value = shifted_residue(w, fraction, 32, c->q)};
}

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    (void)purpose;
    c->radix = (uint64_t)1 << 32;
    return true;
}

enum { HAS_COMPANIONS = false, END_POWER = 0, PRODUCT_POWER = 1 };
#define KERNEL ntt_lazy32
#include "../families/lazy.inc.h"
