/* The arithmetic of shoup64.c in 32-bit lanes, for q < 2^30. It is the fastest kernel of that width
 * for most moduli. */
#include "lazy_field32.h"

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return u32_shoup(a, w.value, w.companion, f->q);
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return u32_montgomery(a, b, f->q, f->inverse);
}
RK_INLINE lanes to_residue(lanes a, const field *f) { return u32_fold(a, f->q); }

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    (void)c;
    return (ntt_factor){w, fraction >> 32};
}

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    (void)purpose;
    c->radix = (uint64_t)1 << 32;
    return true;
}

enum { HAS_COMPANIONS = true, END_POWER = 0, PRODUCT_POWER = 1 };
#define KERNEL_IS_LIGHT
#define KERNEL_TAKES_ANY_WORD
#define KERNEL ntt_shoup32
#include "../families/lazy.inc.h"
