/* Huang et al.'s improved Plantard multiplication, for q < 2^14. It needs 32-bit lanes to save
 * its multiplication, as it needs 32-bit registers in the paper. */
#include "lanes32.h"

#include "../arith/plantard.h"
#include "../arith/unsigned32.h"
#include "kernel.h"
#include "twiddle.h"

typedef struct {
    plantard_modulus p;
    lanes q, one;
} field;

RK_INLINE field field_of(const ntt_constants *c) {
    const int32_t q = (int32_t)c->q;
    return (field){
        {q, c->shift & 15, (uint32_t)c->inverse}, v32_splat(q), v32_splat((int32_t)c->one.value)};
}

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return v32_plantard_mul(a, w.value, f->p);
}
RK_INLINE lanes reduce(lanes a, const field *f) { return v32_plantard_mul(a, f->one, f->p); }
RK_INLINE lanes settle(lanes a, const field *f) { return reduce(a, f); }
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return v32_plantard_product(a, b, f->p);
}
RK_INLINE lanes finish(lanes a, const field *f) {
    return u32_fold(u32_offset_sub(a, v32_splat(0), f->q), f->q);
}

/* Every result is within q/2, whatever came in. */
RK_INLINE int64_t multiply_bound(int64_t most, const ntt_constants *c) {
    return (void)most, (int64_t)c->q / 2;
}
#define reduce_bound multiply_bound
#define settle_bound multiply_bound
#define product_bound multiply_bound

#include "butterflies_signed.h"
#include "engine.h"
#include "kernel_signed.h"

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    const int64_t scaled = -centred(shifted_residue(w, fraction, 32, c->q), c->q);
    return (ntt_factor){.value = (uint64_t)scaled * c->inverse};
}

static bool schedule(ntt_constants *c, int layers, ntt_purpose purpose) {
    if (c->q >= 1 << 14) return false;
    c->radix = (c->q - 1) << 32;
    for (c->shift = 1; c->q << (c->shift + 1) < 1 << 15;) c->shift++;
    const int64_t limit = (int64_t)c->q << (2 * c->shift + 1);
    return schedule_signed(c, layers, purpose, limit, limit);
}

#include "kernel_functions.h"

const ntt_kernel ntt_plantard32 = {KERNEL_FUNCTIONS, .product_power = 1};
