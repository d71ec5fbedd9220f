/* The K-RED transform with NewHope's parameters as literals: x^1024 + 1, q = 12289, root 7.
 * A spectrum is in natural order, entry j being the value at 7^(2j + 1), on every target. */
#ifndef RK_NTT_KRED1024_H
#define RK_NTT_KRED1024_H

#include "../../arith/kred32.h"

#define KRED_12289 kred_modulus_of(3, 12)

/* out[br(i)] = in[i], br reversing ten bits. */
void kred1024_reverse(coef32 out[1024], const coef32 in[1024]);

/* Transforms the coefficients x, which it overwrites.
 *
 *   in:  |x[i]| <= q
 *   out: 3 times the spectrum (mod q), from -94 to 12379 */
void kred1024_forward(coef32 spectrum[1024], coef32 x[1024]);

/* The inverse, to coefficients in natural order. K-RED-2x of a received value times a result of
 * kred1024_forward meets the input's range and factor.
 *
 *   in:  27 times the spectrum (mod q), within 43000
 *   out: 0 <= x[i] < q, with no factor */
void kred1024_inverse(coef32 x[1024], const coef32 spectrum[1024]);

#endif
