/* K-RED's arithmetic on lanes, for kred32.c and for NewHope's fixed transform. The paper's products
 * take 45 bits; here every layer uses K-RED-2x with centred twiddles scaled by 1/k^2, which keeps
 * them within 32. */
#ifndef RK_NTT_KRED_H
#define RK_NTT_KRED_H

#include "../lanes/lanes32.h"

#include "../../arith/kred32.h"

typedef struct {
    kred_modulus q;
    int32_t one; /* 1/k^2 (mod q), centred: the twiddle for 1 */
} field;

/* in: |a * w| < 2^31;  out: |r| <= kred2x_bound */
RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
#ifdef RK_INTERVAL
    const uint64_t one = (uint64_t)(f->one + kred_q(f->q));
    w.value = v32_mul(w.value, v32_with_scale(v32_splat(1), one));
#endif
    return v32_kred2x(v32_mul(a, w.value), f->q);
}

RK_INLINE lanes reduce(lanes a, const field *f) {
    return multiply(a, (twiddle){.value = v32_splat(f->one)}, f);
}

/* A spectrum carries the factor k, and is small enough for products to fit in a lane. */
RK_INLINE lanes reduce_spectrum(lanes a, const field *f) { return v32_kred(a, f->q); }

/* From a result of multiply to [0, q), with one more factor k. */
RK_INLINE lanes to_residue(lanes a, const field *f) {
    return v32_kred_canonical(v32_kred(a, f->q), f->q);
}

#endif
