/* The sizes and offsets of a plan, a prepared polynomial and the scratch memory. They follow from
 * two numbers, the shape and n, and from nothing that a plan holds, so no plan can lead an
 * operation out of bounds. ts/poly/shape.ts packs the shape. */
#ifndef RK_POLY_LAYOUT_H
#define RK_POLY_LAYOUT_H

#include "../ntt/kernel.h"
#include "crt.h"

/* The statuses of this module's operations. */
enum { POLY_MALFORMED = 1, POLY_UNSUITABLE = 2 };

typedef enum {
    ROUTE_DIRECT,    /* one transform of each factor */
    ROUTE_CRT,       /* the same modulo each of several primes */
    ROUTE_VALUES,    /* no products: the transform itself, in natural order */
    ROUTE_EARLY,     /* split by index, and multiply the parts by schoolbook */
    ROUTE_PTNTT,     /* the same, with more transforms in place of the table NTT(z) */
    ROUTE_IPTNTT,    /* split by index, and pair the products by Karatsuba */
    ROUTE_KARATSUBA, /* split into consecutive blocks, and pair likewise */
} poly_route;

typedef struct {
    const ntt_kernel *kernel;
    poly_route route;
    bool negacyclic;
    bool wide, wide_out; /* whether residues modulo q take 8 bytes: here, and in the result */
    size_t n;
    size_t size; /* of the product: n, or a power of two that holds it unwrapped */
    size_t primes;

    /* A polynomial is split into 2^rounds parts, each with a transform of 2^layers points. */
    int rounds, layers;
    size_t parts, first_node;
    size_t part_count, part_bytes;    /* with padding */
    size_t sum_bytes, spectrum_bytes; /* for one prime; ptntt's spectrum has further parts */

    /* A plan is a plan_header, then for each prime its plan_prime, tables and NTT(z). */
    size_t table_count, table_bytes, prime_bytes, plan_bytes;

    bool straight; /* residues need no room of their own */
    /* Offsets in the scratch memory, which starts with room for a sum of products. */
    size_t first_at, second_at, parts_at, residues_at, spare_at, scratch_bytes;
} layout;

typedef struct {
    modulus m;
    crt_constants crt;
} plan_header;

typedef struct {
    modulus m;
    ntt_constants c;
} plan_prime;

/* False if the shape is not one that the planner makes. */
bool layout_of(layout *l, uint32_t shape, uint32_t n);

RK_INLINE size_t cache_lines(size_t bytes) { return (bytes + 63) & ~(size_t)63; }

RK_INLINE size_t prime_at(const layout *l, size_t prime) {
    return cache_lines(sizeof(plan_header)) + prime * l->prime_bytes;
}

/* Tables 0 and 1 are the forward and inverse twiddles, and 2 and 3 their companions. */
RK_INLINE size_t table_at(const layout *l, size_t prime, size_t table) {
    if (!l->kernel->has_companions) table %= 2;
    return prime_at(l, prime) + cache_lines(sizeof(plan_prime)) + table * l->table_bytes;
}

RK_INLINE size_t z_at(const layout *l) { return l->plan_bytes - l->part_bytes; }

/* Reads the constants of one prime, and points at its tables. */
void open_plan(ntt_plan *out, const uint8_t *plan, size_t prime, const layout *l);

/* Fills one part with `count` residues, a power of two, and zeros. They may be in it already. */
void load_part(uint8_t *part, const uint8_t *residues, size_t count, const layout *l);

#endif
