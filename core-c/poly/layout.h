/* The sizes and offsets of a plan, a prepared polynomial and the scratch memory. They depend only
 * on the shape and n, never on a plan's contents, so a corrupt plan cannot cause an access out of
 * bounds. ops/poly.mjs describes the shape. */
#ifndef RK_POLY_LAYOUT_H
#define RK_POLY_LAYOUT_H

#include "../cpu_features.h"
#include "../ntt/kernel.h"
#include "recombine.h"

/* Indexed by kernel_number. */
extern const ntt_kernel *const POLY_KERNELS[KERNEL_COUNT];

typedef struct poly_route poly_route;

/* The least length of an array of residues, because even a short spectrum is spread over a pair of
 * vectors. */
enum { LEAST_RESIDUES = 2 * NTT_STEP };

typedef struct {
    kernel_number kernel_number;
    const ntt_kernel *kernel;
    const poly_route *route;
    bool at512; /* whether the kernel is compiled for AVX-512, and the CPU has that */
    bool negacyclic;
    bool wide_out; /* whether the result's residues take 8 bytes */
    size_t n;
    size_t size; /* of the product: n, or a power of two that holds it unwrapped */
    size_t primes;

    /* A polynomial is split into 2^rounds parts, each with a transform of 2^layers points. */
    int rounds, layers;
    bool truncated; /* whether a second transform, of half as many, follows: see truncated.h */
    size_t parts, first_node;
    size_t part_count, part_bytes;    /* with padding */
    size_t sum_bytes, spectrum_bytes; /* for one prime */

    /* A route's `arrange` may change these. Each comment ends with the default. */
    bool wide;             /* whether intermediate residues take 8 bytes: as in the kernel */
    bool straight;         /* whether residues need no array of their own: false */
    size_t spectrum_parts; /* in a second factor's spectrum: `parts` */
    size_t work_parts;     /* for the route's `multiply`: 0 */
    size_t spare_arrays;   /* of residues, after the first: 1 */
    size_t array_residues; /* in each of those arrays: `size` */

    /* A plan is a plan_header, then for each prime its plan_prime, tables and NTT(z). */
    size_t table_count, table_bytes, prime_bytes, plan_bytes;

    /* Offsets in the scratch memory, which starts with room for a sum of products. */
    size_t first_at, second_at, work_at, residues_at, spare_at, scratch_bytes;
} layout;

typedef struct {
    modulus m;
    crt_constants crt;
} plan_header;

typedef struct {
    modulus m;
    ntt_constants c;
} plan_prime;

/* False if the shape is not one that the planner makes, or needs more than this CPU has. */
bool layout_of(layout *l, uint32_t shape, uint32_t n, rk_cpu cpu);

/* A function of residues.h or recombine.h, as compiled for the vectors of this layout's kernel. */
#ifdef RK_USES_AVX512
#define AT_WIDTH(l, function)                       \
    ({                                              \
        extern __typeof__(function) function##_512; \
        (l)->at512 ? function##_512 : function;     \
    })
#else
#define AT_WIDTH(l, function) function
#endif

/* Whether a product is computed at twice the length n, and then reduced modulo x^n + 1 or x^n - 1.
 * If not, and n is below the size, then n is the length of a plain product, as in `convolve`. Its
 * factors must be short enough for that. */
RK_INLINE bool wraps_afterwards(const layout *l) { return 2 * l->n <= l->size; }

/* For `crt`: whether residues modulo its primes take 8 bytes. */
RK_INLINE bool has_wide_digits(const layout *l) { return l->kernel->residue_bytes == 8; }

RK_INLINE size_t cache_lines(size_t bytes) { return (bytes + 63) & ~(size_t)63; }

RK_INLINE size_t prime_at(const layout *l, size_t prime) {
    return cache_lines(sizeof(plan_header)) + prime * l->prime_bytes;
}

enum { FORWARD_VALUES, INVERSE_VALUES, FORWARD_COMPANIONS, INVERSE_COMPANIONS, ALL_TABLES };

/* A kernel without companions has only the first two tables, which stand in for the others. */
RK_INLINE size_t table_at(const layout *l, size_t prime, size_t table) {
    if (!l->kernel->has_companions) table %= FORWARD_COMPANIONS;
    return prime_at(l, prime) + cache_lines(sizeof(plan_prime)) + table * l->table_bytes;
}

/* Preparing a factor takes only the arrays of residues, which are last in the scratch memory. */
RK_INLINE size_t prepare_scratch_bytes(const layout *l) {
    return l->scratch_bytes - l->residues_at;
}

RK_INLINE size_t z_at(const layout *l) { return l->plan_bytes - l->part_bytes; }

/* Reads the constants of one prime, and points at its tables. */
void open_plan(ntt_plan *out, const uint8_t *plan, size_t prime, const layout *l);

/* Fills one part with `count` residues and zeros. They may be in it already. For a kernel that
 * converts them, count is below NTT_STEP or a multiple of it. */
void load_part(uint8_t *part, const uint8_t *residues, size_t count, const layout *l);

#endif
