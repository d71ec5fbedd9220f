/* FasterNTT's mix, for q < 2^62: Shoup's products with twiddles, Scott's lazy butterflies, and
 * Montgomery's products of spectra. */
#include "lanes64.h"

#include "../arith/unsigned64.h"
#include "kernel.h"
#include "twiddle.h"

#define unsigned_add u64_add
#define unsigned_offset_sub u64_offset_sub
#define unsigned_fold u64_fold

typedef struct {
    lanes q, minus_q, twice_q, inverse, product_offset, fold, sum_fold;
    bool settles, tight;
} field;

/* A butterfly needs room for two products. Above 2^61 they must first be folded to excess 2. */
RK_INLINE int product_excess(uint64_t q) { return q >> 61 ? 2 : 4; }

RK_INLINE field field_of(const ntt_constants *c) {
    return (field){.q = wide_splat(c->q),
                   .minus_q = wide_splat(0 - c->q),
                   .twice_q = wide_splat(2 * c->q),
                   .inverse = wide_splat(c->inverse),
                   .product_offset = wide_splat((uint64_t)product_excess(c->q) * c->q),
                   .fold = wide_splat(c->fold),
                   .sum_fold = wide_splat(c->sum_fold),
                   .settles = c->settles,
                   .tight = product_excess(c->q) == 2};
}

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    const lanes r = u64_shoup(a, w.value, w.companion, f->minus_q);
    return f->tight ? u64_fold(only_here(r), f->twice_q) : r;
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return u64_montgomery(a, b, f->q, f->inverse);
}
RK_INLINE lanes finish(lanes a, const field *f) { return u64_fold(u64_fold(a, f->twice_q), f->q); }

#include "kernel_lazy.h"

static bool schedule(ntt_constants *c, int layers, ntt_purpose purpose) {
    c->radix = 0 - c->q;
    return schedule_lazy(c, layers, purpose);
}

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    return (void)c, (ntt_factor){w, fraction};
}

#include "kernel_functions.h"

const ntt_kernel ntt_shoup64 = {KERNEL_FUNCTIONS, .has_companions = true, .product_power = 1};
