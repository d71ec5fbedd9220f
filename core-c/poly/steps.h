/* What operations and routes share: setting up a call's context, and the steps on a polynomial that
 * is not split into parts. */
#ifndef RK_POLY_STEPS_H
#define RK_POLY_STEPS_H

#include "route.h"

/* False if the arguments are inconsistent with each other. */
bool open_context(context *x, uint32_t shape, uint32_t n, const uint8_t *plan, size_t plan_length,
                  uint8_t *scratch, size_t scratch_length, rk_cpu cpu);

/* Makes this prime the current one, and loads its constants. */
void open_prime(context *x, size_t prime);

/* Arrays of residues in the scratch memory. The layout says how long, and how many are spare. */
RK_INLINE uint8_t *residue_array(const context *x) { return x->scratch + x->l.residues_at; }
RK_INLINE uint8_t *spare_array(const context *x) { return x->scratch + x->l.spare_at; }

RK_INLINE bool is_result(size_t length, const context *x) {
    return length == x->l.n * residue_bytes(x->l.wide_out);
}

/* Whether the kernel's forward_words can take this factor as it is. */
RK_INLINE bool takes_as_words(const operand *f, const layout *l) {
    const ntt_kernel *k = l->kernel;
    return k->forward_words && f->kind == (k->word_bytes == 8 ? KIND_U64 : KIND_U32) &&
           f->count == l->part_count && !l->truncated;
}

/* Reduces a factor modulo the current prime, to l.size residues of the kernel's width, or as many
 * as truncated_split takes. */
RK_INLINE void reduce_factor(uint8_t *residues, const operand *f, const context *x) {
    const layout *l = &x->l;
    const size_t count = l->truncated ? l->size / 4 * (wraps_afterwards(l) ? 2 : 3) : l->size;
    AT_WIDTH(l, residues_reduce)(residues, l->kernel->residue_bytes == 8, count, f,
                                 &x->prime_modulus);
}

/* Transforms `parts` consecutive arrays of residues. A single one may be in the spectrum already.
 */
void transform_parts(uint8_t *spectrum, const uint8_t *residues, size_t parts, const context *x);

/* Transforms the result of reduce_factor, which it may change, and which may be in the spectrum. */
void transform_whole(uint8_t *spectrum, uint8_t *residues, const context *x);

/* A route's `multiply`, for one part. */
void multiply_whole(const spectra *s, const layout *l);

/* Inverts the parts of a sum into consecutive arrays of residues. A single one may stay in place.
 */
void invert_parts(uint8_t *residues, uint8_t *sum, const context *x);

/* The same, for one part that may be truncated. */
void invert_whole(uint8_t *residues, uint8_t *sum, const context *x);

/* Whether a product's residues are the result as they stand, and so may be written there. */
RK_INLINE bool needs_no_copy(const layout *l) {
    return l->n == l->size && l->n >= NTT_STEP && l->wide == l->wide_out;
}

/* If a product is longer than n, reduces it in place modulo x^n + 1 or x^n - 1. */
void wrap_product(uint8_t *residues, bool wide, const modulus *m, const layout *l);

/* From a product's residues, which it overwrites, to the result: wraps the product, and changes its
 * width if need be. */
void write_result(uint8_t *out, uint8_t *residues, const context *x);

#endif
