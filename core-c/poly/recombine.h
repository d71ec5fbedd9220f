/* The last step of the `crt` method: from an integer's residues modulo several primes of 30 bits
 * to its residue modulo q. */
#ifndef RK_POLY_RECOMBINE_H
#define RK_POLY_RECOMBINE_H

#include "residues.h"

/* A product is below n q^2 <= 2^149, and five primes of 30 bits fall just short of twice that. */
enum { CRT_MAX_PRIMES = 6 };

/* The magnitude of each integer must be at most this percentage of the primes' product. The margin
 * up to 50% allows for the quotient's error and the planner's rounding. */
enum { CRT_PERCENT = 48 };

/* The explicit Chinese remainder theorem. Let M be the product of the primes, and digit[i] the
 * integer divided by M / p[i], modulo p[i]: each inverse transform includes that factor. The
 * integer is the sum of digit[i] * M / p[i], less k * M, where k is the sum of digit[i] / p[i],
 * rounded. */
typedef struct {
    uint32_t reciprocal[CRT_MAX_PRIMES]; /* of p[i], for u32_fraction */
    /* M / p[i] (mod q), then -M (mod q) for k; and floor(weight * 2^32 / q) */
    uint64_t weight[CRT_MAX_PRIMES + 1];
    uint32_t companion[CRT_MAX_PRIMES + 1];
} crt_constants;

/* x holds an array of digits for each prime, `stride` bytes apart, and then room for one more.
 * count is a multiple of 16. The integers must lie within CRT_PERCENT. */
void crt_recombine(uint8_t *out, bool wide, uint8_t *x, size_t stride, size_t count, size_t primes,
                   const crt_constants *c, uint64_t q);

#endif
