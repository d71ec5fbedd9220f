/* Barrett's products in 16-bit lanes, for q < 2^14: the most lanes, and the fewest instructions. */
#include "../lanes/lanes16.h"

#include "../../arith/barrett16.h"
#include "../../arith/product16.h"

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
RK_INLINE lanes reduce_spectrum(lanes a, const field *f) { return reduce(a, f); }
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return v16_montgomery_product(a, b, f->q, f->inverse);
}
RK_INLINE lanes from_residue(lanes a) { return a; }
RK_INLINE lanes to_residue(lanes a, const field *f) { return v16_canonical(a, f->q); }

RK_INLINE int64_t multiply_bound(int64_t most, const ntt_constants *c) {
    const int64_t q = (int64_t)c->q;
    return BARRETT16_BOUND(most, q / 2, q);
}
/* The companion of 1 is round(2^15 / q), and what that rounding loses is known exactly. */
RK_INLINE int64_t reduce_bound(int64_t most, const ntt_constants *c) {
    const int64_t q = (int64_t)c->q, error = (1 << 15) - (int64_t)c->one.companion * q;
    return BARRETT16_BOUND(most, error < 0 ? -error : error, q);
}
RK_INLINE int64_t reduce_spectrum_bound(int64_t most, const ntt_constants *c) {
    return reduce_bound(most, c);
}
RK_INLINE int64_t product_bound(int64_t most, const ntt_constants *c) {
    return PRODUCT16_BOUND(most, most, (int64_t)c->q);
}

/* The companion is round(w * 2^15 / q): the fraction's top 16 bits, rounded to 15. As a signed
 * word, the fraction is that of the centred residue. */
static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    return (ntt_factor){(uint64_t)centred(w, c->q),
                        (uint64_t)((((int64_t)fraction >> 48) + 1) >> 1)};
}

RK_INLINE int64_t multiply_limit(const ntt_constants *c) {
    (void)c;
    return INT16_MAX;
}
#define reduce_spectrum_limit multiply_limit

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    (void)purpose;
    c->radix = 1 << 16;
    /* The sum of two residues must fit in a signed lane. */
    return c->q < 1 << 14;
}

enum { HAS_COMPANIONS = true, END_POWER = 0, PRODUCT_POWER = 1 };
#define KERNEL_CONVERTS_RESIDUES
#define KERNEL_IS_LIGHT
#define KERNEL ntt_barrett16
#include "../families/signed.inc.h"
