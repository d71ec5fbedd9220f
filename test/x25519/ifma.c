/* Runs the IFMA field and its curve formulas on chosen limbs, for ifma.c.test.mjs. */
#include "x25519/curve_avx2.h"
#include "x25519/curve_ifma.h"

enum { MUL, CARRY, ADD_SCALED, THROUGH_QUADS, LADDER_STEP, ADD, DOUBLE };

/* Each operation leaves its results in a. */
typedef struct {
    uint64_t operation, number;
    uint64_t a[VECTORS][8], b[VECTORS][8];
} record;

RK_USES_AVX512 static void run(record *r) {
    octet a, b;
    quad halves[2];
    rk_copy(&a, r->a, sizeof a);
    rk_copy(&b, r->b, sizeof b);
    if (r->operation == MUL) octet_mul(&a, &a, &b);
    if (r->operation == CARRY) octet_carry(&a);
    if (r->operation == ADD_SCALED) octet_add_scaled(&a, &b, splat8((int64_t)r->number));
    if (r->operation == THROUGH_QUADS) {
        octet_to_quads(halves, a);
        octet_from_quads(&a, halves);
    }
    if (r->operation == LADDER_STEP) wide_ladder_step(&a, (uint32_t)r->number);
    if (r->operation == ADD) wide_edwards_add(&a, &b, (uint32_t)r->number);
    if (r->operation == DOUBLE) wide_edwards_double(&a);
    rk_copy(r->a, &a, sizeof a);
}

#include "../lib/probe.inc.h"
