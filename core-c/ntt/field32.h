/* What the kernels on unsigned 32-bit lanes share. */
#ifndef RK_NTT_FIELD32_H
#define RK_NTT_FIELD32_H

#include "lanes32.h"

#include "../arith/unsigned32.h"
#include "kernel.h"
#include "twiddle.h"

#define unsigned_add u32_add
#define unsigned_offset_sub u32_offset_sub
#define unsigned_fold u32_fold

typedef struct {
    lanes q, inverse, product_offset, fold, sum_fold;
    bool settles;
} field;

RK_INLINE int product_excess(uint64_t q) { return (void)q, 2; }

RK_INLINE field field_of(const ntt_constants *c) {
    return (field){v32_splat((int32_t)c->q),        v32_splat((int32_t)c->inverse),
                   v32_splat((int32_t)(2 * c->q)),  v32_splat((int32_t)c->fold),
                   v32_splat((int32_t)c->sum_fold), c->settles};
}

#endif
