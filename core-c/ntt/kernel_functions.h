/* The functions of kernel.h, for a file that has included engine.h and has defined
 *
 *   schedule, encode      as kernel.h describes them
 *   field_of(c)           the constants, in registers
 *   start(a), finish(a)   from a residue, and to one from a result of multiply
 *   product(a, b, f)      of two settled values
 *   combine(a, b, subtract, f)   a + b or a - b, no larger than a product can be
 *
 * `start` is needed only with KERNEL_LOADS, which says that residues need converting. */
#ifndef RK_NTT_KERNEL_FUNCTIONS_H
#define RK_NTT_KERNEL_FUNCTIONS_H

#define EACH_VECTOR(i, count) \
    RK_NO_UNROLL              \
    for (size_t i = 0; i < (count); i += LANES)

RK_INLINE twiddle twiddle_of(const ntt_factor *w, uint64_t scale) {
    (void)scale;
    return (twiddle){lanes_with_scale(lanes_repeat(&w->value, 1), scale),
                     lanes_repeat(&w->companion, 1)};
}

#ifdef KERNEL_LOADS
static void load_all(void *x, const void *residues, size_t count) {
    EACH_VECTOR(i, count)
    lanes_store((coef *)x + i, start(lanes_from_residues((const residue *)residues + i)));
}
#else
#define load_all NULL
#endif

static void store_all(void *residues, const void *x, size_t count, const ntt_constants *c) {
    const field f = field_of(c);
    EACH_VECTOR(i, count)
    lanes_to_residues((residue *)residues + i, finish(lanes_load((const coef *)x + i), &f));
}

static void forward_all(void *x, const ntt_plan *plan) {
    const field f = field_of(&plan->c);
    const ntt_direction t = plan->forward;
    ntt_forward(x, &t, &f);
}

static void inverse_all(void *x, const ntt_plan *plan) {
    const ntt_constants *c = &plan->c;
    const field f = field_of(c);
    const ntt_direction t = plan->inverse;
    const twiddle scale[2] = {twiddle_of(&c->last[0], c->last_scale),
                              twiddle_of(&c->last[1], c->last_scale)};
    ntt_inverse(x, &t, scale, &f);
}

static void adjust_all(void *x, size_t count, const ntt_constants *c) {
    const field f = field_of(c);
    const twiddle w = twiddle_of(&c->adjust, c->adjust_scale);
    EACH_VECTOR(i, count) lanes_store((coef *)x + i, multiply(lanes_load((coef *)x + i), w, &f));
}

static void product_all(void *out, const void *a, const void *b, const void *addend, size_t count,
                        const ntt_constants *c) {
    const field f = field_of(c);
    EACH_VECTOR(i, count) {
        lanes r = product(lanes_load((const coef *)a + i), lanes_load((const coef *)b + i), &f);
        if (addend) r = combine(r, lanes_load((const coef *)addend + i), false, &f);
        lanes_store((coef *)out + i, r);
    }
}

static void combine_all(void *out, const void *a, const void *b, bool subtract, size_t count,
                        const ntt_constants *c) {
    const field f = field_of(c);
    EACH_VECTOR(i, count) {
        const lanes left = lanes_load((const coef *)a + i), right = lanes_load((const coef *)b + i);
        lanes_store((coef *)out + i, combine(left, right, subtract, &f));
    }
}

#define KERNEL_FUNCTIONS                                                                      \
    .lanes = LANES, .word_bytes = WORD_BYTES, .coef_bytes = sizeof(coef),                     \
    .residue_bytes = RESIDUE_BYTES, .schedule = schedule, .encode = encode, .load = load_all, \
    .store = store_all, .forward = forward_all, .inverse = inverse_all, .adjust = adjust_all, \
    .product = product_all, .combine = combine_all

#endif
