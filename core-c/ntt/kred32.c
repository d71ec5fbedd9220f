/* K-RED with any q = k * 2^m + 1 for which the products fit in 32 bits. */
#include "kred.h"

#include "kernel.h"

RK_INLINE kred_modulus modulus_of(const ntt_constants *c) {
    const int m = c->shift & 15;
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
RK_INLINE int64_t settle_bound(int64_t most, const ntt_constants *c) {
    return kred_bound(most, modulus_of(c));
}
RK_INLINE int64_t product_bound(int64_t most, const ntt_constants *c) {
    return kred2x_bound(most * most, modulus_of(c));
}

#include "kernel_signed.h"

/* 1/k = -2^m (mod q) */
static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    return (ntt_factor){
        .value = (uint64_t)centred(shifted_residue(w, fraction, 2 * c->shift, c->q), c->q)};
}

static bool schedule(ntt_constants *c, int layers, ntt_purpose purpose) {
    if (c->q >= 1 << 15 || purpose == NTT_FOR_PARTS) return false;
    const int64_t q = (int64_t)c->q;
    c->shift = (uint32_t)__builtin_ctzll(c->q - 1);
    c->radix = c->q - (1u << c->shift);

    /* The most whose product with a twiddle fits, and whose result `finish` then accepts. There is
     * none unless k^2 < q, so the weight in K-RED-2x fits 16 bits. */
    int64_t limit = 0;
    for (int64_t bit = 1 << 26; bit; bit /= 2) {
        const int64_t most = limit + bit;
        if (most * (q / 2) <= INT32_MAX && multiply_bound(most, c) >> c->shift < q) limit = most;
    }
    /* A spectrum below 46340 can be squared. */
    const int64_t last_limit = (46340 - q - 1) << c->shift;
    return schedule_signed(c, layers, purpose, limit, last_limit) &&
           (purpose != NTT_FOR_VALUES || limit >= 46340);
}

#include "kernel_functions.h"

const ntt_kernel ntt_kred32 = {KERNEL_FUNCTIONS, .end_power = 1, .product_power = 2};
