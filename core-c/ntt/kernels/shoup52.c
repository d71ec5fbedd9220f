/* The arithmetic of shoup32.c on 52-bit words, for 2^30 < q < 2^50, where the target multiplies
 * those. x86's instructions for that are called IFMA. */
#include "../lanes/lanes64.h"

#if defined(VEC_MUL52) || defined(RK_INTERVAL)
#include "../../arith/unsigned52.h"

#define unsigned_add u64_add
#define unsigned_offset_sub u64_offset_sub
#define unsigned_fold u64_fold

typedef struct {
    lanes q, minus_q, inverse, product_offset, step, sum_step;
    bool reduces_spectrum;
} field;

RK_INLINE int product_excess(uint64_t q) {
    (void)q;
    return 2;
}

RK_INLINE field field_of(const ntt_constants *c) {
    return (field){.q = wide_splat(c->q),
                   .minus_q = wide_splat(0 - c->q),
                   .inverse = wide_splat(c->inverse),
                   .product_offset = wide_splat(2 * c->q),
                   .step = wide_splat(c->step),
                   .sum_step = wide_splat(c->sum_step),
                   .reduces_spectrum = c->reduces_spectrum};
}

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return u52_shoup(a, w.value, w.companion, f->minus_q);
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return u52_montgomery(a, b, f->q, f->inverse);
}
RK_INLINE lanes to_residue(lanes a, const field *f) { return u64_fold(a, f->q); }

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    (void)c;
    return (ntt_factor){w, fraction >> 12};
}

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    (void)purpose;
    c->radix = (uint64_t)1 << 52;
    return c->q >> 30;
}

enum { HAS_COMPANIONS = true, END_POWER = 0, PRODUCT_POWER = 1 };
#define WORD_BITS 52
#define KERNEL_IS_LIGHT
#define KERNEL ntt_shoup52
#include "../families/lazy.inc.h"
#else
const ntt_kernel ntt_shoup52 = {0};
#endif
