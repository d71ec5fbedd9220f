/* Scott's constant-time version (his section 3.2): Montgomery products, and every value fully
 * reduced, for q < 2^30. */
#include "field32.h"

RK_INLINE lanes sum(lanes a, lanes b, const field *f) { return u32_fold(u32_add(a, b), f->q); }
RK_INLINE lanes difference(lanes a, lanes b, const field *f) {
    return u32_fold(u32_offset_sub(a, b, f->q), f->q);
}
RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return u32_fold(u32_montgomery_const(a, w.value, f->q, f->inverse), f->q);
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return u32_fold(u32_montgomery(a, b, f->q, f->inverse), f->q);
}

#include "kernel_reduced.h"

static bool schedule(ntt_constants *c, int layers, ntt_purpose purpose) {
    (void)layers, (void)purpose;
    c->radix = (uint64_t)1 << 32;
    return c->q < 1 << 30;
}

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    return (ntt_factor){.value = shifted_residue(w, fraction, 32, c->q)};
}

#include "kernel_functions.h"

const ntt_kernel ntt_montgomery32 = {KERNEL_FUNCTIONS, .product_power = 1};
