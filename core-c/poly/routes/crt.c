/* For any q: the product over the integers, from its residues modulo several primes. */
#include "../steps.h"

static bool arrange(layout *l) {
    l->wide = l->wide_out;
    l->array_residues = (l->n + NTT_STEP - 1) / NTT_STEP * NTT_STEP;
    if (l->primes == 0) return false;
    if (l->kernel_number == KERNEL_SHOUP52) return l->primes <= CRT_MAX_WIDE_PRIMES;
    return l->kernel_number == KERNEL_SHOUP32 && l->primes <= CRT_MAX_PRIMES;
}

/* The primes can hold a product only if its factors are below q. So each factor is first reduced
 * into its own array, unless q is 2^32 or 2^64 and the factor's words are its residues already. */
static void read_factor(operand *f, bool second, const context *x) {
    const uint32_t log_bytes = KIND_LOG_BYTES(f->kind);
    if (log_bytes >= 2 && x->m.q == (log_bytes == 2 ? (uint64_t)1 << 32 : 0)) {
        f->kind = log_bytes == 2 ? KIND_U32 : KIND_U64;
        return;
    }
    uint8_t *residues = second ? spare_array(x) : residue_array(x);
    AT_WIDTH(&x->l, residues_reduce)(residues, x->l.wide, f->count, f, &x->m);
    *f = (operand){residues, f->count, x->l.wide ? KIND_U64 : KIND_U32};
}

static void to_spectrum(uint8_t *spectrum, const operand *f, bool second, const context *x) {
    (void)second;
    const layout *l = &x->l;
    if (takes_as_words(f, l)) {
        l->kernel->forward_words(spectrum, f->bytes, &x->transform);
        return;
    }
    if (x->m.q - 1 < x->prime_modulus.q) {
        AT_WIDTH(l, residues_copy)(spectrum, has_wide_digits(l), f->bytes, f->kind == KIND_U64,
                                   f->count);
        load_part(spectrum, spectrum, f->count, l);
    } else {
        reduce_factor(spectrum, f, x);
    }
    transform_whole(spectrum, spectrum, x);
}

/* Each prime's residues have replaced its sum, so they are consecutive from the start of the
 * scratch memory. The extra array that crt_recombine needs comes next, and overwrites the second
 * factor's spectrum. */
static void recombine(uint8_t *residues, const context *x) {
    const layout *l = &x->l;
    crt_constants crt;
    rk_copy(&crt, x->plan + offsetof(plan_header, crt), sizeof crt);
    AT_WIDTH(l, crt_recombine)(residues, l->wide, x->scratch, has_wide_digits(l), l->sum_bytes,
                               l->array_residues, l->primes, &crt, x->m.q);
}

/* Reducing each prime's product modulo the ring's polynomial first halves the work of recombining.
 * A wrapped coefficient is still a sum of n products, which is what the primes are chosen to
 * hold. */
static void from_sum(uint8_t *out, uint8_t *sum, const context *x) {
    const layout *l = &x->l;
    invert_whole(sum, sum, x);
    wrap_product(sum, has_wide_digits(l), &x->prime_modulus, l);
    if (x->prime + 1 < l->primes) return;
    if (l->n % NTT_STEP == 0) {
        recombine(out, x);
    } else {
        recombine(residue_array(x), x);
        residues_copy(out, l->wide_out, residue_array(x), l->wide, l->n);
    }
}

const poly_route route_crt = {
    .purpose = NTT_FOR_PRODUCTS,
    .any_length = true,
    .own_primes = true,
    .arrange = arrange,
    .read_factor = read_factor,
    .to_spectrum = to_spectrum,
    .multiply = multiply_whole,
    .from_sum = from_sum,
};
