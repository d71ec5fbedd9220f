/* What one direction of a transform needs besides its arithmetic. engine.h explains the order. */
#ifndef RK_NTT_DIRECTION_H
#define RK_NTT_DIRECTION_H

#include "../base.h"

enum { NTT_TAIL_VECTORS = 8 };

typedef struct {
    /* A word for each node. Some multiplications read a second, its companion. */
    const uint8_t *values, *companions;
    int layers;          /* lg n */
    size_t first_node;   /* 0 for x^n - 1, 1 for x^n + 1 */
    uint32_t reductions; /* bit i: layer i, of gap n / 2^(i + 1), reduces its unmultiplied half */
} ntt_direction;

#endif
