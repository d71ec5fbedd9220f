#include "truncated.h"

#define VEC_PREFER_SCALAR
#include "../arith/unsigned32.h"

RK_INLINE v32 sum(v32 a, v32 b, v32 q) { return u32_fold(u32_add(a, b), q); }
RK_INLINE v32 difference(v32 a, v32 b, v32 q) { return u32_fold(u32_offset_sub(a, b, q), q); }

/* a0 + a1 x^m + a2 x^2m is (a0 - a2) + a1 x^m modulo x^2m + 1, and a0 - a1 + a2 modulo x^m + 1. */
void truncated_split(void *residues, size_t m, bool is_long, uint64_t modulus_q) {
    const v32 q = v32_splat((int32_t)modulus_q);
    RK_NO_UNROLL
    for (coef32 *p = residues; p < (coef32 *)residues + m; p += V32_LANES) {
        const v32 a0 = v32_load(p);
        v32 remainder = difference(a0, v32_load(p + m), q);
        if (is_long) {
            const v32 a2 = v32_load(p + 2 * m);
            v32_store(p, difference(a0, a2, q));
            remainder = sum(remainder, a2, q);
        }
        v32_store(p + 2 * m, remainder);
    }
}

/* The short transform starts at the same node of the tree of twiddles, so it shares the tables and
 * the last layer's factors. Its schedule is the long transform's, without the first layer. */
static ntt_direction shortened(ntt_direction t) {
    t.layers--;
    t.reductions >>= 1;
    return t;
}

static void run_both(void (*step)(void *, const ntt_plan *), uint8_t *x, const ntt_plan *plan,
                     const ntt_kernel *k) {
    const ntt_plan shorter = {plan->c, shortened(plan->forward), shortened(plan->inverse)};
    step(x, plan);
    step(x + ((size_t)k->coef_bytes << plan->forward.layers), &shorter);
}

void truncated_forward(void *x, const ntt_plan *plan, const ntt_kernel *k) {
    run_both(k->forward, x, plan, k);
}
void truncated_inverse(void *x, const ntt_plan *plan, const ntt_kernel *k) {
    run_both(k->inverse, x, plan, k);
}

/* For the product c0 + c1 x^m + c2 x^2m, the long inverse gives (c0 - c2) / 2 and c1 / 2, and the
 * short one gives (c0 - c1 + c2) / 4. */
void truncated_join(void *residues, size_t m, uint64_t modulus_q) {
    const v32 q = v32_splat((int32_t)modulus_q);
    RK_NO_UNROLL
    for (coef32 *p = residues; p < (coef32 *)residues + m; p += V32_LANES) {
        const v32 half_gap = v32_load(p), half_c1 = v32_load(p + m), quarter = v32_load(p + 2 * m);
        const v32 mean = sum(sum(quarter, quarter, q), half_c1, q); /* (c0 + c2) / 2 */
        v32_store(p, sum(mean, half_gap, q));
        v32_store(p + m, sum(half_c1, half_c1, q));
        v32_store(p + 2 * m, difference(mean, half_gap, q));
    }
}
