/* K-RED with any q = k * 2^m + 1 for which the products fit in 32 bits. */
#include "kred.h"

RK_INLINE kred_modulus modulus_of(const ntt_constants *c) {
    const int m = shift_of(c);
    return kred_modulus_of((uint16_t)c->q >> m, m);
}

RK_INLINE field field_of(const ntt_constants *c) {
    return (field){modulus_of(c), (int32_t)c->one.value};
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return v32_kred2x(v32_mul(a, b), f->q);
}

RK_INLINE int64_t multiply_bound(int64_t most, const ntt_constants *c) {
    return kred2x_bound(most * (int64_t)(c->q / 2), modulus_of(c));
}
#define reduce_bound multiply_bound
RK_INLINE int64_t reduce_spectrum_bound(int64_t most, const ntt_constants *c) {
    return kred_bound(most, modulus_of(c));
}
RK_INLINE int64_t product_bound(int64_t most, const ntt_constants *c) {
    return kred2x_bound(most * most, modulus_of(c));
}

/* 1/k = -2^m (mod q) */
static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    return (ntt_factor){
        .value = (uint64_t)centred(shifted_residue(w, fraction, 2 * c->shift, c->q), c->q)};
}

/* The largest input whose product with a twiddle fits in a lane, and gives a result that
 * `to_residue` accepts. There is no such input unless k^2 < q, so the weight in K-RED-2x fits 16
 * bits. The two conditions keep it below about 2^(32 - m) and 2^(3m + 1), so for any m a search of
 * 27 bits finds it. */
static int64_t multiply_limit(const ntt_constants *c) {
    const int64_t q = (int64_t)c->q;
    int64_t limit = 0;
    for (int64_t bit = 1 << 26; bit; bit /= 2) {
        const int64_t most = limit + bit;
        if (most * (q / 2) <= INT32_MAX && multiply_bound(most, c) >> c->shift < q) limit = most;
    }
    return limit;
}

/* floor(sqrt(2^31 - 1)): the product of two spectra must fit in a lane. */
enum { MAX_SPECTRUM = 46340 };

/* K-RED of a value within b is within q + b / 2^m + 1. */
RK_INLINE int64_t reduce_spectrum_limit(const ntt_constants *c) {
    return (MAX_SPECTRUM - (int64_t)c->q - 1) << c->shift;
}

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    if (c->q >= 1 << 15 || purpose == NTT_FOR_PARTS) return false;
    c->shift = (uint32_t)__builtin_ctzll(c->q - 1);
    c->radix = c->q - (1u << c->shift);
    /* With NTT_FOR_VALUES, a spectrum is multiplied once more, to remove its factor. */
    return purpose != NTT_FOR_VALUES || multiply_limit(c) >= MAX_SPECTRUM;
}

enum { HAS_COMPANIONS = false, END_POWER = 1, PRODUCT_POWER = 2 };
#define KERNEL ntt_kred32
#include "../families/signed.inc.h"
