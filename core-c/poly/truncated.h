/* A product of at most 3m coefficients, where m is a power of two, needs only 3m points and not
 * 4m: those of x^2m + 1, and those of x^m + 1. The spectrum is the long transform's, then the short
 * one's. For kernels whose residues take 4 bytes, so q < 2^31. */
#ifndef RK_POLY_TRUNCATED_H
#define RK_POLY_TRUNCATED_H

#include "layout.h"

/* Turns a factor's 2m residues, or 3m if it `is_long`, into the 3m that the two transforms take. */
void truncated_split(void *residues, size_t m, bool is_long, uint64_t q);

/* Both transforms, in place. Only the long one has a plan: see truncated.c. */
void truncated_forward(void *x, const ntt_plan *plan, const ntt_kernel *k);
void truncated_inverse(void *x, const ntt_plan *plan, const ntt_kernel *k);

/* From the 3m residues of both inverses to the product's. The plan must divide by 4m, which is
 * twice the long transform's length and four times the short one's. */
void truncated_join(void *residues, size_t m, uint64_t q);

#endif
