/* Runs the field kernels and curve formulas of one target on chosen limbs, for probe.mjs. */
#include "x25519/limbs.h"

#include X25519_CURVE

enum { MUL, SQUARE, SCALE, TIMES_A24, FROM_BYTES, LADDER_STEP, ADD, DOUBLE, DIVIDE };

/* Each operation takes four elements in a, and leaves its results there. */
typedef struct {
    int32_t operation, flag;
    uint8_t bytes[128];
    int32_t a[4][LIMBS], b[4][LIMBS];
} record;

#ifdef RK_AVX2
typedef quad group;
enum { GROUP_ELEMENTS = 4 };
#else
typedef pair group;
enum { GROUP_ELEMENTS = 2 };
#endif
enum { GROUPS = 4 / GROUP_ELEMENTS };

/* Moves limbs into the target's own layout, or back out of it. */
static void transfer(group x[GROUPS], int32_t limbs[4][LIMBS], bool in) {
    for (int e = 0; e < 4; e++) {
        for (int i = 0; i < LIMBS; i++) {
#if LIMBS == 12
            double *at = element(&x[e / 2], e % 2) + 2 * i;
            if (in)
                *at = limbs[e][i] * WEIGHT[i];
            else
                limbs[e][i] = (int32_t)(*at / WEIGHT[i]);
#else
            int word = GROUPS == 1 ? i / 2 * 8 + 2 * e + i % 2 : 2 * i + e % 2;
            uint8_t *at = (uint8_t *)&x[e / GROUP_ELEMENTS] + 4 * word;
            if (in)
                store_u32(at, (uint32_t)limbs[e][i]);
            else
                limbs[e][i] = (int32_t)load_u32(at);
#endif
        }
    }
}

static void run_kernel(const record *r, group *a) {
    multiplier m;
#ifdef RK_AVX2
    multiplier_from_bytes(&m, r->bytes, r->bytes);
    if (r->operation == SCALE) quad_scale_odd_lanes(a, a, &m);
#else
    pair copy = *a;
    multiplier_from_bytes(&m, r->bytes, 1);
    if (r->operation == SQUARE) pair_square(a, a);
    if (r->operation == SCALE) pair_scale_second(a, &m);
    if (r->operation == TIMES_A24) pair_second_times_a24(a, &copy);
#endif
}

static void run(record *r) {
    if (r->operation == DIVIDE) {
        fraction u;
        rk_copy(&u, r->a, sizeof u);
        x25519_divide(r->bytes, &u);
        return;
    }
    /* A ladder and an Edwards point both start with their four coordinates. */
    union {
        group groups[GROUPS];
        ladder ladder;
        edwards edwards;
    } a, b;
    ladder_start(&a.ladder, r->bytes);
    transfer(a.groups, r->a, true);
    transfer(b.groups, r->b, true);
    for (int i = 0; i < GROUPS; i++) run_kernel(r, &a.groups[i]);
    if (r->operation == MUL) edwards_mul(&a.edwards, &a.edwards, &b.edwards);
    if (r->operation == FROM_BYTES)
        edwards_start(&a.edwards, r->bytes, r->bytes + 32, r->bytes + 64, r->bytes + 96);
    if (r->operation == LADDER_STEP) ladder_step(&a.ladder, (uint32_t)r->flag);
    if (r->operation == ADD) edwards_add(&a.edwards, r->bytes, 1 - 2 * r->flag);
    if (r->operation == DOUBLE) edwards_double(&a.edwards);
    transfer(a.groups, r->a, false);
}

#include "../lib/probe.inc.h"
