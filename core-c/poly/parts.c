#include "parts.h"

void multiply_part(uint8_t *out, const uint8_t *a, const uint8_t *b, bool accumulate,
                   const ntt_constants *c, const layout *l) {
    l->kernel->product(out, a, b, accumulate ? out : NULL, l->part_count, c);
}

/* Rotates the bits of each index, by one place in each round. */
static two_arrays sort_parts(void (*rotate)(uint8_t *, const uint8_t *, bool, size_t),
                             const context *x) {
    two_arrays arrays = {residue_array(x), spare_array(x)};
    for (int round = 0; round < x->l.rounds; round++) {
        rotate(arrays.free, arrays.full, x->l.wide, x->l.size);
        arrays = (two_arrays){.full = arrays.free, .free = arrays.full};
    }
    return arrays;
}

two_arrays split_by_index(const operand *f, const context *x) {
    reduce_factor(residue_array(x), f, x);
    return sort_parts(AT_WIDTH(&x->l, residues_unzip), x);
}

void transform_by_index(uint8_t *spectrum, const operand *f, bool second, const context *x) {
    (void)second;
    transform_parts(spectrum, split_by_index(f, x).full, x->l.parts, x);
}

void invert_by_index(uint8_t *out, uint8_t *sum, const context *x) {
    invert_parts(residue_array(x), sum, x);
    write_result(out, sort_parts(AT_WIDTH(&x->l, residues_zip), x).full, x);
}

/* m (m + 1) / 2 products, from a[i] b[j] + a[j] b[i] = (a[i] + a[j]) (b[i] + b[j]) - a[i] b[i] -
 * a[j] b[j]. */
void multiply_in_pairs(const spectra *s, const layout *l) {
    const ntt_kernel *k = l->kernel;
    const ntt_constants *c = s->c;
    const size_t m = l->parts, count = l->part_count;
    uint8_t *left = s->work, *right = PART(s->work, 1), *diagonal = PART(s->work, 2);
    uint8_t *wrapped = PART(diagonal, m);
    for (size_t i = 0; i < m; i++)
        multiply_part(PART(diagonal, i), PART(s->a, i), PART(s->b, i), false, c, l);

    for (size_t at = 0; at < 2 * m - 1; at++) {
        /* The term for i + j = at is built in `term`. so_far is its value so far, or NULL. */
        const bool wraps = at >= m;
        uint8_t *term = wraps ? wrapped : PART(s->sum, at);
        const uint8_t *so_far = !wraps && s->accumulate ? term : NULL;
        if (at % 2 == 0 && so_far)
            k->combine(term, term, PART(diagonal, at / 2), false, count, c);
        else if (at % 2 == 0)
            so_far = PART(diagonal, at / 2);
        for (size_t i = wraps ? at - m + 1 : 0; 2 * i < at; i++) {
            const size_t j = at - i;
            k->combine(left, PART(s->a, i), PART(s->a, j), false, count, c);
            k->combine(right, PART(s->b, i), PART(s->b, j), false, count, c);
            k->product(term, left, right, so_far, count, c);
            k->combine(term, term, PART(diagonal, i), true, count, c);
            k->combine(term, term, PART(diagonal, j), true, count, c);
            so_far = term;
        }
        if (wraps)
            multiply_part(PART(s->sum, at - m), s->z, so_far, true, c, l);
        else if (so_far != term)
            rk_copy(term, so_far, l->part_bytes);
    }
}
