/* The last step of the `crt` method: from an integer's residues modulo several primes of 30 bits
 * to its residue modulo q. */
#ifndef RK_POLY_RECOMBINE_H
#define RK_POLY_RECOMBINE_H

#include "residues.h"

/* A product is below n q^2 <= 2^149, and five primes of 30 bits fall just short of twice that. */
enum { CRT_MAX_PRIMES = 6 };

/* The share of the primes' product within which the integers must lie, on either side of zero. The
 * signed last digit reaches 1/2 - 1/p of it; the rest is room for the planner's rounding. */
#define CRT_SHARE 0.48

/* With M[i] the product of the primes before p[i], the integer is the sum of digit[i] * M[i].
 * The last digit is signed: it is computed p/2 too large, which weight[primes] takes back. */
typedef struct {
    uint32_t p[CRT_MAX_PRIMES];
    /* [i][j], for j < i: 1/p[j] (mod p[i]), and Shoup's companion of that */
    uint32_t inverse[CRT_MAX_PRIMES][CRT_MAX_PRIMES][2];
    /* M[i] (mod q), and floor(weight * 2^32 / q) */
    uint64_t weight[CRT_MAX_PRIMES + 1];
    uint32_t companion[CRT_MAX_PRIMES + 1];
} crt_constants;

/* x holds an array of residues for each prime, `stride` bytes apart, and is overwritten. count is a
 * multiple of 16. The integers must lie within CRT_SHARE. */
void crt_recombine(uint8_t *out, bool wide, uint8_t *x, size_t stride, size_t count, size_t primes,
                   const crt_constants *c, uint64_t q);

#endif
