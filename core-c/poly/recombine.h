/* The last step of the `crt` method: from an integer's residues modulo several primes to its
 * residue modulo q. The primes have 30 bits or, for the kernel on 52-bit words, 49. */
#ifndef RK_POLY_RECOMBINE_H
#define RK_POLY_RECOMBINE_H

#include "residues.h"

/* A product is below n q^2 <= 2^149, and five primes of 30 bits fall just short of twice that. */
enum { CRT_MAX_PRIMES = 6, CRT_MAX_WIDE_PRIMES = 4 };

/* The magnitude of each integer must be at most this percentage of the primes' product. The margin
 * up to 50% allows for the quotient's error and the planner's rounding. */
enum { CRT_PERCENT = 48 };

/* The explicit Chinese remainder theorem. Let M be the product of the primes, and digit[i] the
 * integer divided by M / p[i], modulo p[i]: each inverse transform includes that factor. The
 * integer is the sum of digit[i] * M / p[i], less k * M, where k is the sum of digit[i] / p[i],
 * rounded. */
typedef struct {
    uint64_t reciprocal[CRT_MAX_PRIMES]; /* of p[i], for u32_fraction or u52_add_fraction */
    /* M / p[i] (mod q), then -M (mod q) for k; and floor(weight * 2^64 / q) */
    uint64_t weight[CRT_MAX_PRIMES + 1], companion[CRT_MAX_PRIMES + 1];
} crt_constants;

/* Whether crt_recombine can take digits of 8 bytes to this modulus. */
RK_INLINE bool takes_wide_digits(uint64_t q) { return (q & (q - 1)) == 0 || q >> 62 == 0; }

/* x holds an array of digits for each prime, `stride` bytes apart, and then room for one more.
 * count is a multiple of 16, and each array is padded to pairs of vectors. The integers must lie
 * within CRT_PERCENT. */
void crt_recombine(uint8_t *out, bool wide, uint8_t *x, bool wide_digits, size_t stride,
                   size_t count, size_t primes, const crt_constants *c, uint64_t q);

#endif
