/* A route is the algorithm around the transforms of a product. It transforms a polynomial whole,
 * modulo several primes, or in parts. Each has a file in routes/ that fills in a poly_route, over
 * any kernel of ntt/kernel.h.
 *
 * product.c runs a product in three steps, for each prime in turn:
 *
 *   factor --to_spectrum--> spectrum --multiply--> sum of products --from_sum--> result
 *
 * A prepared polynomial is a stored spectrum, and `dot` multiplies many pairs into one sum.
 *
 * direct.c is the plainest route, and steps.h and parts.h have the steps that routes share.
 * docs/internals/development.md has the steps for adding one. */
#ifndef RK_POLY_ROUTE_H
#define RK_POLY_ROUTE_H

#include "layout.h"

/* One call of an operation. */
typedef struct {
    layout l;
    modulus m;
    const uint8_t *plan;
    uint8_t *scratch;

    /* The current prime, which is q itself unless the route has its own. */
    size_t prime;
    modulus prime_modulus;
    ntt_plan transform;
} context;

/* The arguments of sum = a * b, or with `accumulate`, sum += a * b. With one part, sum may be a. */
typedef struct {
    uint8_t *sum;
    const uint8_t *a, *b;
    bool accumulate;
    const uint8_t *z; /* the plan's NTT(z); see parts.h */
    uint8_t *work;    /* the layout's work_parts */
    const ntt_constants *c;
} spectra;

struct poly_route {
    /* NTT_FOR_PARTS if, and only if, it splits a polynomial by one round or more. */
    ntt_purpose purpose;
    bool any_length; /* n may be no power of two: the product is made unwrapped, then wrapped */
    bool own_primes; /* it transforms modulo the planner's primes, and not modulo q */
    bool in_blocks;  /* parts are consecutive blocks, in cyclic transforms of twice their length */

    /* Optional: changes the fields of a layout that layout.h lists for it. Returns false if the
     * route cannot use this layout. */
    bool (*arrange)(layout *l);
    /* Optional: replaces a factor that is not prepared, once, before any prime. */
    void (*read_factor)(operand *f, bool second, const context *x);

    /* The three steps, which a route without products leaves out. The second factor's spectrum has
     * spectrum_parts, and can also be used as a first factor's. `from_sum` may overwrite the sum,
     * and has written the result once it has seen the last prime. */
    void (*to_spectrum)(uint8_t *spectrum, const operand *f, bool second, const context *x);
    void (*multiply)(const spectra *s, const layout *l);
    void (*from_sum)(uint8_t *out, uint8_t *sum, const context *x);
};

/* Indexed by route_number. */
extern const poly_route *const POLY_ROUTES[ROUTE_COUNT];

#endif
