/* Barrett's products in 16-bit lanes, for q < 2^14: the most lanes, and the fewest instructions. */
#include "lanes16.h"

#include "../arith/barrett16.h"
#include "../arith/product16.h"
#include "kernel.h"
#include "twiddle.h"

typedef struct {
    lanes q, inverse, one;
} field;

RK_INLINE field field_of(const ntt_constants *c) {
    return (field){v16_splat((int16_t)c->q), v16_splat((int16_t)c->inverse),
                   v16_splat((int16_t)c->one.companion)};
}

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return v16_mul_const(a, (twiddle16){w.value, w.companion}, f->q);
}
RK_INLINE lanes reduce(lanes a, const field *f) { return v16_reduce(a, f->one, f->q); }
RK_INLINE lanes settle(lanes a, const field *f) { return reduce(a, f); }
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return v16_montgomery_product(a, b, f->q, f->inverse);
}
RK_INLINE lanes start(lanes a) { return a; }
RK_INLINE lanes finish(lanes a, const field *f) { return v16_canonical(a, f->q); }

RK_INLINE int64_t multiply_bound(int64_t most, const ntt_constants *c) {
    const int64_t q = (int64_t)c->q;
    return BARRETT16_BOUND(most, q / 2, q);
}
RK_INLINE int64_t reduce_bound(int64_t most, const ntt_constants *c) {
    const int64_t q = (int64_t)c->q, error = 32768 - (int64_t)c->one.companion * q;
    return BARRETT16_BOUND(most, error < 0 ? -error : error, q);
}
RK_INLINE int64_t settle_bound(int64_t most, const ntt_constants *c) {
    return reduce_bound(most, c);
}
RK_INLINE int64_t product_bound(int64_t most, const ntt_constants *c) {
    return PRODUCT16_BOUND(most, most, (int64_t)c->q);
}

#include "butterflies_signed.h"
#include "engine.h"
#include "kernel_signed.h"

/* As a signed word, the fraction is that of the centred residue. */
static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    return (ntt_factor){(uint64_t)centred(w, c->q),
                        (uint64_t)((((int64_t)fraction >> 48) + 1) >> 1)};
}

static bool schedule(ntt_constants *c, int layers, ntt_purpose purpose) {
    c->radix = 1 << 16;
    return c->q < 1 << 14 && schedule_signed(c, layers, purpose, INT16_MAX, INT16_MAX);
}

#define KERNEL_LOADS
#include "kernel_functions.h"

const ntt_kernel ntt_barrett16 = {KERNEL_FUNCTIONS, .has_companions = true, .product_power = 1};
