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

/* Each of their products is below 2q. */
RK_INLINE int product_excess(uint64_t q) {
    (void)q;
    return 2;
}

RK_INLINE field field_of(const ntt_constants *c) {
    return (field){v32_splat((int32_t)c->q),        v32_splat((int32_t)c->inverse),
                   v32_splat((int32_t)(2 * c->q)),  v32_splat((int32_t)c->step),
                   v32_splat((int32_t)c->sum_step), c->reduces_spectrum};
}

#endif
