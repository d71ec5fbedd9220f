/* The arithmetic of FasterNTT, for q < 2^62: Shoup's products with twiddles, Scott's lazy
 * butterflies, and Montgomery's products of spectra. */
#include "../lanes/lanes64.h"

#include "../../arith/unsigned64.h"

#define unsigned_add u64_add
#define unsigned_offset_sub u64_offset_sub
#define unsigned_fold u64_fold

typedef struct {
    lanes q, minus_q, twice_q, inverse, product_offset, step, sum_step;
    bool reduces_spectrum, tight;
} field;

/* A butterfly needs room for two products. Above 2^61 they must first be folded to excess 2. */
RK_INLINE int product_excess(uint64_t q) { return q >> 61 ? 2 : 4; }

RK_INLINE field field_of(const ntt_constants *c) {
    return (field){.q = wide_splat(c->q),
                   .minus_q = wide_splat(0 - c->q),
                   .twice_q = wide_splat(2 * c->q),
                   .inverse = wide_splat(c->inverse),
                   .product_offset = wide_splat((uint64_t)product_excess(c->q) * c->q),
                   .step = wide_splat(c->step),
                   .sum_step = wide_splat(c->sum_step),
                   .reduces_spectrum = c->reduces_spectrum,
                   .tight = product_excess(c->q) == 2};
}

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    const lanes r = u64_shoup(a, w.value, w.companion, f->minus_q);
    return f->tight ? u64_fold(only_here(r), f->twice_q) : r;
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return u64_montgomery(a, b, f->q, f->inverse);
}
RK_INLINE lanes to_residue(lanes a, const field *f) {
    return u64_fold(u64_fold(a, f->twice_q), f->q);
}

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    (void)c;
    return (ntt_factor){w, fraction};
}

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    (void)purpose;
    c->radix = 0 - c->q; /* 2^64 (mod q) */
    return true;
}

enum { HAS_COMPANIONS = true, END_POWER = 0, PRODUCT_POWER = 1 };
#define KERNEL_TAKES_ANY_WORD
#define KERNEL ntt_shoup64
#include "../families/lazy.inc.h"
