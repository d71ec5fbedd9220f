#include "steps.h"

#include "truncated.h"

bool open_context(context *x, uint32_t shape, uint32_t n, const uint8_t *plan, size_t plan_length,
                  uint8_t *scratch, size_t scratch_length, rk_cpu cpu) {
    if (!layout_of(&x->l, shape, n, cpu)) return false;
    if (plan_length != x->l.plan_bytes || scratch_length < x->l.scratch_bytes) return false;
    rk_copy(&x->m, plan + offsetof(plan_header, m), sizeof x->m);
    x->plan = plan;
    x->scratch = scratch;
    return true;
}

void open_prime(context *x, size_t prime) {
    x->prime = prime;
    rk_copy(&x->prime_modulus, x->plan + prime_at(&x->l, prime) + offsetof(plan_prime, m),
            sizeof x->prime_modulus);
    open_plan(&x->transform, x->plan, prime, &x->l);
}

void transform_parts(uint8_t *spectrum, const uint8_t *residues, size_t parts, const context *x) {
    const layout *l = &x->l;
    const size_t count = l->size >> l->rounds;
    for (size_t i = 0; i < parts; i++) {
        uint8_t *part = spectrum + i * l->part_bytes;
        load_part(part, residues + i * count * l->kernel->residue_bytes, count, l);
        l->kernel->forward(part, &x->transform);
    }
}

void transform_whole(uint8_t *spectrum, uint8_t *residues, const context *x) {
    const layout *l = &x->l;
    if (l->truncated) {
        truncated_split(residues, l->size / 4, !wraps_afterwards(l), x->prime_modulus.q);
        load_part(spectrum, residues, l->part_count, l);
        truncated_forward(spectrum, &x->transform, l->kernel);
    } else {
        transform_parts(spectrum, residues, 1, x);
    }
}

void multiply_whole(const spectra *s, const layout *l) {
    l->kernel->product(s->sum, s->a, s->b, s->accumulate ? s->sum : NULL, l->part_count, s->c);
}

void invert_parts(uint8_t *residues, uint8_t *sum, const context *x) {
    const layout *l = &x->l;
    const ntt_kernel *k = l->kernel;
    const size_t count = (size_t)1 << l->layers, bytes = count * k->residue_bytes;
    for (size_t i = 0; i < l->parts; i++) {
        uint8_t *part = sum + i * l->part_bytes, few[NTT_STEP * sizeof(uint64_t)];
        k->inverse(part, &x->transform);
        if (count >= NTT_STEP) {
            k->to_residues(residues + i * bytes, part, count, &x->transform.c);
        } else {
            k->to_residues(few, part, NTT_STEP, &x->transform.c);
            rk_copy(residues + i * bytes, few, bytes);
        }
    }
}

void invert_whole(uint8_t *residues, uint8_t *sum, const context *x) {
    const layout *l = &x->l;
    if (l->truncated) {
        truncated_inverse(sum, &x->transform, l->kernel);
        l->kernel->to_residues(residues, sum, l->part_count, &x->transform.c);
        truncated_join(residues, l->size / 4, x->prime_modulus.q);
    } else {
        invert_parts(residues, sum, x);
    }
}

void wrap_product(uint8_t *residues, bool wide, const modulus *m, const layout *l) {
    if (!wraps_afterwards(l)) return;
    const uint8_t *upper = residues + l->n * residue_bytes(wide);
    AT_WIDTH(l, residues_add)(residues, residues, upper, l->negacyclic, wide, l->n, m);
}

void write_result(uint8_t *out, uint8_t *residues, const context *x) {
    const layout *l = &x->l;
    wrap_product(residues, l->wide, &x->m, l);
    AT_WIDTH(l, residues_copy)(out, l->wide_out, residues, l->wide, l->n);
}
