/* What the routes that split a polynomial into m parts share. Part s of a product is the sum of
 * a[i] * b[j] over i + j = s, plus z times that over i + j = s + m. Split by index, part i has the
 * coefficients i, i + m, i + 2m and so on, and z is x^m; split into blocks, z is x^n, or -1 or 1.
 */
#ifndef RK_POLY_PARTS_H
#define RK_POLY_PARTS_H

#include "steps.h"

/* Part i of a spectrum, where `l` is the layout. */
#define PART(x, i) ((x) + (i) * l->part_bytes)

/* out = a * b, or out += a * b, on one part of each. */
void multiply_part(uint8_t *out, const uint8_t *a, const uint8_t *b, bool accumulate,
                   const ntt_constants *c, const layout *l);

/* Sorting by index moves residues back and forth between the residue array and a spare one. */
typedef struct {
    uint8_t *full, *free;
} two_arrays;

/* Reduces a factor, and sorts it so that its parts by index are consecutive. */
two_arrays split_by_index(const operand *f, const context *x);

/* A route's `to_spectrum` and `from_sum`, for parts by index. */
void transform_by_index(uint8_t *spectrum, const operand *f, bool second, const context *x);
void invert_by_index(uint8_t *out, uint8_t *sum, const context *x);

/* A route's `multiply`, by Karatsuba's identity. Its work area holds two sums, the m products a[i]
 * b[i], and a term that wraps. */
void multiply_in_pairs(const spectra *s, const layout *l);
RK_INLINE size_t work_of_pairs(size_t parts) { return 2 + parts + 1; }

#endif
