/* Fully reduced Montgomery arithmetic, for the primes that leave no spare bit in 64.
 * word64.h explains the steps, for one word. */
#include "../lanes/lanes64.h"

#include "../../arith/unsigned64.h"

typedef struct {
    lanes q, inverse;
} field;

RK_INLINE field field_of(const ntt_constants *c) {
    return (field){wide_splat(c->q), wide_splat(c->inverse)};
}

RK_INLINE lanes sum(lanes a, lanes b, const field *f) { return u64_add_mod(a, b, f->q); }
RK_INLINE lanes difference(lanes a, lanes b, const field *f) { return u64_sub_mod(a, b, f->q); }

#ifndef RK_INTERVAL
/* The companion of w is w / q (mod 2^64). */
RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return difference(wide_mul_high(a, w.value), wide_mul_high(wide_mul(a, w.companion), f->q), f);
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return multiply(a, (twiddle){b, wide_mul(b, f->inverse)}, f);
}
#else
static lanes product(lanes a, lanes b, const field *f) {
    return residue_lemma(a, b, scale_product(scale_halved(a, 64), b.scale), f->q.lo);
}
static lanes multiply(lanes a, twiddle w, const field *f) {
    return residue_lemma(a, w.value, scale_product(a.scale, w.value.scale), f->q.lo);
}
#endif

/* w * 2^64 - fraction * q, whose first term wraps to zero. */
static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    (void)w;
    return (ntt_factor){0 - fraction * c->q, 0 - fraction};
}

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    (void)purpose;
    c->radix = 0 - c->q; /* 2^64 (mod q) */
    return true;
}

enum { HAS_COMPANIONS = true, END_POWER = 0, PRODUCT_POWER = 1 };
#define KERNEL_JIT_TAIL 2
#define KERNEL ntt_montgomery64
#include "../families/reduced.inc.h"
