/* Fully reduced Montgomery arithmetic for the one prime 2^64 - 2^32 + 1, with the radix 2^32. */
#include "../lanes/lanes64.h"

#include "../../arith/goldilocks.h"

typedef struct {
    lanes q;
} field;

RK_INLINE field field_of(const ntt_constants *c) { return (field){wide_splat(c->q)}; }

RK_INLINE lanes sum(lanes a, lanes b, const field *f) { return u64_add_mod(a, b, f->q); }
RK_INLINE lanes difference(lanes a, lanes b, const field *f) { return u64_sub_mod(a, b, f->q); }

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
#ifdef RK_INTERVAL
    w.value.scale = scale_product(w.value.scale, (uint64_t)1 << 32); /* as `encode` stores it */
#endif
    return goldilocks_product(a, w.value, w.companion, f->q);
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return goldilocks_product(a, b, goldilocks_shift(b, f->q), f->q);
}

/* w * 2^32, and w * 2^64, in which the first term of w * 2^64 - fraction * q wraps to zero. */
static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    return (ntt_factor){shifted_residue(w, fraction, 32, c->q), 0 - fraction * c->q};
}

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    (void)purpose;
    c->radix = (uint64_t)1 << 32;
    return c->q == GOLDILOCKS;
}

enum { HAS_COMPANIONS = true, END_POWER = 0, PRODUCT_POWER = 1 };
#define KERNEL_JIT_TAIL 4
#define KERNEL ntt_goldilocks64
#include "../families/reduced.inc.h"
