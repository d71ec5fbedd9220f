/* Scott's constant-time version (his section 3.2): Montgomery products, and every value fully
 * reduced, for q < 2^30. */
#include "../lanes/lanes32.h"

#include "../../arith/unsigned32.h"

typedef struct {
    lanes q, inverse;
} field;

RK_INLINE field field_of(const ntt_constants *c) {
    return (field){v32_splat((int32_t)c->q), v32_splat((int32_t)c->inverse)};
}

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

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    return (ntt_factor){.value = shifted_residue(w, fraction, 32, c->q)};
}

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    (void)purpose;
    c->radix = (uint64_t)1 << 32;
    return c->q < 1 << 30;
}

enum { HAS_COMPANIONS = false, END_POWER = 0, PRODUCT_POWER = 1 };
#define KERNEL ntt_montgomery32
#include "../families/reduced.inc.h"
