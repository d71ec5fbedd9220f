/* A template (see ../kernel.h) that ends each family: the loops over whole arrays, and the
 * ntt_kernel that lists them. */

#define EACH_VECTOR(i, count) \
    RK_NO_UNROLL              \
    for (size_t i = 0; i < (count); i += LANES)

#ifndef confirm_arithmetic
#define confirm_arithmetic() (void)0
#endif

RK_INLINE twiddle twiddle_of(const ntt_scalar *w) {
    return (twiddle){lanes_with_scale(lanes_repeat(&w->factor.value, 1), w->scale),
                     lanes_repeat(&w->factor.companion, 1)};
}

#ifdef KERNEL_CONVERTS_RESIDUES
static void from_residues_all(void *x, const void *residues, size_t count) {
    EACH_VECTOR(i, count)
    lanes_store((coef *)x + i, from_residue(lanes_load_residues((const residue *)residues + i)));
}
#else
#define from_residues_all NULL
#endif

static void to_residues_all(void *residues, const void *x, size_t count, const ntt_constants *c) {
    const field f = field_of(c);
    EACH_VECTOR(i, count)
    lanes_store_residues((residue *)residues + i, to_residue(lanes_load((const coef *)x + i), &f));
}

/* With `done` known, gcc spills fewer registers. A module that pages download keeps one copy. */
#ifdef RK_JIT
#define COPIED static
#else
#define COPIED RK_INLINE
#endif

COPIED void forward_after(int done, void *x, const ntt_plan *plan) {
    confirm_arithmetic();
    const field f = field_of(&plan->c);
    const ntt_direction t = plan->forward;
    ntt_forward(x, done, &t, &f);
    confirm_arithmetic();
}

static void forward_all(void *x, const ntt_plan *plan) { forward_after(0, x, plan); }

#if defined(KERNEL_TAKES_ANY_WORD) && !defined(VEC_SCALAR)
/* The first layer multiplies one half by its twiddle, and here the other by 1. That reduces both.
 */
static void forward_words_all(void *x, const void *words, const ntt_plan *plan) {
    const field f = field_of(&plan->c);
    const size_t half = (size_t)1 << (plan->forward.layers - 1);
    const twiddle one = twiddle_of(&(ntt_scalar){plan->c.one, 1});
    const twiddle w = twiddle_at(&plan->forward, plan->forward.first_node, 1);
    EACH_VECTOR(i, half) {
        lanes a = multiply(lanes_load((const coef *)words + i), one, &f);
        lanes b = lanes_load((const coef *)words + half + i);
        forward_butterfly(&a, &b, w, false, &f);
        lanes_store((coef *)x + i, a);
        lanes_store((coef *)x + half + i, b);
    }
    forward_after(1, x, plan);
}
#else
#define forward_words_all NULL
#endif

static void inverse_all(void *x, const ntt_plan *plan) {
    confirm_arithmetic();
    const ntt_constants *c = &plan->c;
    const field f = field_of(c);
    const ntt_direction t = plan->inverse;
    const twiddle scale[2] = {twiddle_of(&c->last[0]), twiddle_of(&c->last[1])};
    ntt_inverse(x, &t, scale, &f);
    confirm_arithmetic();
}

static void multiply_all(void *x, size_t count, const ntt_scalar *by, const ntt_constants *c) {
    confirm_arithmetic();
    const field f = field_of(c);
    const twiddle w = twiddle_of(by);
    EACH_VECTOR(i, count) lanes_store((coef *)x + i, multiply(lanes_load((coef *)x + i), w, &f));
    confirm_arithmetic();
}

static void product_all(void *out, const void *a, const void *b, const void *addend, size_t count,
                        const ntt_constants *c) {
    confirm_arithmetic();
    const field f = field_of(c);
    EACH_VECTOR(i, count) {
        lanes r = product(lanes_load((const coef *)a + i), lanes_load((const coef *)b + i), &f);
        if (addend) r = combine(r, lanes_load((const coef *)addend + i), false, &f);
        lanes_store((coef *)out + i, r);
    }
    confirm_arithmetic();
}

static void combine_all(void *out, const void *a, const void *b, bool subtract, size_t count,
                        const ntt_constants *c) {
    confirm_arithmetic();
    const field f = field_of(c);
    EACH_VECTOR(i, count) {
        const lanes left = lanes_load((const coef *)a + i), right = lanes_load((const coef *)b + i);
        lanes_store((coef *)out + i, combine(left, right, subtract, &f));
    }
    confirm_arithmetic();
}

const ntt_kernel KERNEL = {
    .lanes = LANES,
    .word_bytes = WORD_BYTES,
    .coef_bytes = sizeof(coef),
    .residue_bytes = RESIDUE_BYTES,
    .has_companions = HAS_COMPANIONS,
    .end_power = END_POWER,
    .product_power = PRODUCT_POWER,
    .schedule = schedule,
    .encode = encode,
    .from_residues = from_residues_all,
    .to_residues = to_residues_all,
    .forward = forward_all,
    .forward_words = forward_words_all,
    .inverse = inverse_all,
    .multiply = multiply_all,
    .product = product_all,
    .combine = combine_all,
};
