/* FasterNTT's mix at half the width, for q < 2^30: the fastest kernel on 32-bit lanes. */
#include "field32.h"

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return u32_shoup(a, w.value, w.companion, f->q);
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return u32_montgomery(a, b, f->q, f->inverse);
}
RK_INLINE lanes finish(lanes a, const field *f) { return u32_fold(a, f->q); }

#include "kernel_lazy.h"

static bool schedule(ntt_constants *c, int layers, ntt_purpose purpose) {
    c->radix = (uint64_t)1 << 32;
    return schedule_lazy(c, layers, purpose);
}

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    return (void)c, (ntt_factor){w, fraction >> 32};
}

#include "kernel_functions.h"

const ntt_kernel ntt_shoup32 = {KERNEL_FUNCTIONS, .has_companions = true, .product_power = 1};
