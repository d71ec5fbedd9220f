/* What the lazy kernels on 32-bit lanes share. */
#ifndef RK_NTT_LAZY_FIELD32_H
#define RK_NTT_LAZY_FIELD32_H

#include "../lanes/lanes32.h"

#include "../../arith/unsigned32.h"

#define unsigned_add u32_add
#define unsigned_offset_sub u32_offset_sub
#define unsigned_fold u32_fold

typedef struct {
    lanes q, inverse, product_offset, step, sum_step;
    bool reduces_spectrum;
} field;

/* A result of `multiply` is below 2q, unless the kernel says otherwise. */
#ifndef PRODUCT_EXCESS
#define PRODUCT_EXCESS 2
#endif
RK_INLINE int product_excess(uint64_t q) {
    (void)q;
    return PRODUCT_EXCESS;
}

RK_INLINE field field_of(const ntt_constants *c) {
    return (field){.q = v32_splat((int32_t)c->q),
                   .inverse = v32_splat((int32_t)c->inverse),
                   .product_offset = v32_splat((int32_t)(PRODUCT_EXCESS * c->q)),
                   .step = v32_splat((int32_t)c->step),
                   .sum_step = v32_splat((int32_t)c->sum_step),
                   .reduces_spectrum = c->reduces_spectrum};
}

#endif
