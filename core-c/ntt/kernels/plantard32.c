/* Huang et al.'s improved Plantard multiplication, for q < 2^14. It needs 32-bit lanes to save
 * its multiplication, as it needs 32-bit registers in the paper. */
#include "../lanes/lanes32.h"

#include "../../arith/plantard.h"
#include "../../arith/unsigned32.h"

typedef struct {
    plantard_modulus p;
    lanes q, one;
} field;

RK_INLINE field field_of(const ntt_constants *c) {
    const int32_t q = (int32_t)c->q;
    return (field){
        {q, shift_of(c), (uint32_t)c->inverse}, v32_splat(q), v32_splat((int32_t)c->one.value)};
}

RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return v32_plantard_mul(a, w.value, f->p);
}
RK_INLINE lanes reduce(lanes a, const field *f) { return v32_plantard_mul(a, f->one, f->p); }
RK_INLINE lanes reduce_spectrum(lanes a, const field *f) { return reduce(a, f); }
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return v32_plantard_product(a, b, f->p);
}
RK_INLINE lanes to_residue(lanes a, const field *f) {
    return u32_fold(u32_offset_sub(a, v32_splat(0), f->q), f->q);
}

/* Every result is within q/2, whatever came in. */
RK_INLINE int64_t multiply_bound(int64_t most, const ntt_constants *c) {
    (void)most;
    return (int64_t)c->q / 2;
}
#define reduce_bound multiply_bound
#define reduce_spectrum_bound multiply_bound
#define product_bound multiply_bound

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    const int64_t scaled = -centred(shifted_residue(w, fraction, 32, c->q), c->q);
    return (ntt_factor){.value = (uint64_t)scaled * c->inverse};
}

/* q * 2^(2 alpha + 1), as v32_plantard_mul states. */
RK_INLINE int64_t multiply_limit(const ntt_constants *c) {
    return (int64_t)c->q << (2 * c->shift + 1);
}
#define reduce_spectrum_limit multiply_limit

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    (void)purpose;
    /* arith/plantard.h needs q < 2^(15 - alpha) for an alpha >= 1. The largest alpha allows the
     * largest inputs. */
    if (c->q >= 1 << 14) return false;
    for (c->shift = 1; c->q << (c->shift + 1) < 1 << 15;) c->shift++;
    c->radix = (c->q - 1) << 32; /* -2^32 (mod q) */
    return true;
}

enum { HAS_COMPANIONS = false, END_POWER = 0, PRODUCT_POWER = 1 };
#define KERNEL ntt_plantard32
#include "../families/signed.inc.h"
