/* Products of polynomials that are split into m parts, on the parts' spectra. Part s of a product
 * is the sum of a[i] * b[j] over i + j = s, plus z times that over i + j = s + m. Split by index,
 * z is x^m; split into blocks, it is x^n, which is -1 or 1. */
#ifndef RK_POLY_PARTS_H
#define RK_POLY_PARTS_H

#include "layout.h"

/* sum = a * b, or with `accumulate`, sum += a * b. z is the plan's NTT(z), and `work` the scratch
 * memory from parts_at. With a single part, sum may be a. */
void multiply_parts(uint8_t *sum, const uint8_t *a, const uint8_t *b, bool accumulate,
                    const uint8_t *z, uint8_t *work, const ntt_constants *c, const layout *l);

#endif
