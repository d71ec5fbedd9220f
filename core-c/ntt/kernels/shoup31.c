/* Shoup's products in 32-bit lanes for 2^30 < q < 2^31, such as BabyBear's 15 * 2^27 + 1. A lane
 * holds only 2q, so each product is folded to a residue, and nearly every layer reduces. */
#define PRODUCT_EXCESS 1
#include "lazy_field32.h"

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return u32_fold(u32_shoup(a, w.value, w.companion, f->q), f->q);
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return u32_fold(u32_montgomery(a, b, f->q, f->inverse), f->q);
}
RK_INLINE lanes to_residue(lanes a, const field *f) {
    (void)f;
    return a;
}

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    (void)c;
    return (ntt_factor){w, fraction >> 32};
}

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    (void)purpose;
    c->radix = (uint64_t)1 << 32;
    return c->q >> 30 == 1;
}

enum { HAS_COMPANIONS = true, END_POWER = 0, PRODUCT_POWER = 1 };
#define KERNEL_IS_LIGHT
#define KERNEL_TAKES_ANY_WORD
#define KERNEL ntt_shoup31
#include "../families/lazy.inc.h"
