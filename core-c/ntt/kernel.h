/* The contract of ntt/. A kernel is the transform over one arithmetic, as a table of functions on
 * whole arrays (ntt_kernel, below). poly/ calls only that table, and so works with any arithmetic.
 * A spectrum is the result of a forward transform, in the kernel's own order and range. A schedule
 * says which layers of a transform reduce their values.
 *
 *   lanes/      a vector of 16-, 32- or 64-bit words, under the names `lanes`, `coef` and lanes_*
 *   kernels/    one file for each arithmetic, on one vector at a time
 *   families/   butterflies and a schedule, for each way of keeping values in range
 *   engine/     the transform, the computation of a schedule, and the table
 *
 * A file named *.inc.h is a template: it uses names that the including file has defined. A kernel
 * begins by including its lanes and ends by including its family, which includes the engine.
 *
 * docs/internals/development.md has the steps for adding one.
 *
 * Every kernel defines the following, where a and b are lanes, f is the field and c the constants.
 *
 *   field, field_of(c)     the modulus and its constants, in registers
 *   multiply(a, w, f)      a times a public twiddle, with no factor left over
 *   product(a, b, f)       the product of two spectra, which may leave a factor
 *   encode(w, fraction, c) a twiddle in the form that `multiply` takes; see ntt_kernel
 *   supports(c, purpose)   whether it works for c->q; if so it sets c->radix and any c->shift
 *   KERNEL                 the name of its table: ntt_ and the file's name
 *   HAS_COMPANIONS, END_POWER, PRODUCT_POWER    see ntt_kernel
 *   from_residue(a)        only with KERNEL_CONVERTS_RESIDUES, if residues need conversion
 *   KERNEL_IS_LIGHT        optionally, if `multiply` needs few instructions and registers
 *   KERNEL_JIT_TAIL        optionally, fewer vectors for the tail to take at a time in WASM
 *   KERNEL_TAKES_ANY_WORD  optionally, if `multiply` is right for any unsigned word
 *   confirm_arithmetic()   an optional macro, which runs before and after each loop of products
 *
 * The rest depends on its family. To reduce is to make a value smaller and keep its residue.
 *
 *   signed    reduce(a, f)            inside a transform or a sum
 *             reduce_spectrum(a, f)   at the end of a forward transform; it may leave a factor
 *             to_residue(a, f)        from a result of `multiply` to [0, q)
 *             multiply_bound, product_bound, reduce_bound, reduce_spectrum_bound (most, c)
 *                                     the largest result of each, for inputs within `most`
 *             multiply_limit, reduce_spectrum_limit (c)
 *                                     the largest input of each; the first holds for `reduce` too
 *   lazy      to_residue(a, f)        as above
 *             product_excess(q)       a power of two e, with results of `multiply` in [0, e * q)
 *             unsigned_add, unsigned_offset_sub, unsigned_fold     those of arith/, for its width
 *             in its field: step, sum_step and reduces_spectrum from c, and product_offset = e * q
 *   reduced   sum(a, b, f), difference(a, b, f)     which, like its products, give residues
 *
 * A family supplies whatever else the engine needs. The transform needs multiply, sum, difference,
 * forward_butterfly, inverse_butterfly and reduce_spectrum; the scheduler needs multiply_bound and
 * reduce_bound; and the table needs to_residue, combine and schedule. */
#ifndef RK_NTT_KERNEL_H
#define RK_NTT_KERNEL_H

#include "../base.h"

/* The last layers run in registers, on this many vectors: half of the sixteen that x86-64 has. */
enum { NTT_TAIL_VECTORS = 8 };

/* The tables and schedule of one direction. engine/transform.inc.h explains their order. */
typedef struct {
    /* The twiddle of each node. Some multiplications also read its companion, a precomputed word
     * such as Shoup's quotient. */
    const uint8_t *values, *companions;
    int layers;          /* lg n */
    size_t first_node;   /* 0 for x^n - 1, 1 for x^n + 1 */
    uint32_t reductions; /* bit i: layer i, of gap n / 2^(i + 1), reduces its unmultiplied half */
} ntt_direction;

/* A public factor as a kernel stores it, in the low bytes of each word. */
typedef struct {
    uint64_t value, companion;
} ntt_factor;

/* A factor for a whole array. `scale` is its plain value, leaving out any twiddle and the divisor
 * of an inverse transform. The interval build uses it to check that the factors left by reductions
 * cancel. */
typedef struct {
    ntt_factor factor;
    uint64_t scale;
} ntt_scalar;

/* What a plan will be used for, which decides the ranges that must be safe. */
typedef enum {
    NTT_FOR_PRODUCTS, /* products of spectra, and sums of those */
    NTT_FOR_PARTS,    /* any nesting of products, sums and differences */
    NTT_FOR_VALUES,   /* a spectrum to or from residues */
} ntt_purpose;

/* Everything in a plan but its tables. Kernels stay in bounds whatever these hold. */
typedef struct {
    uint64_t q, inverse; /* 1/q (mod 2^64) */
    double reciprocal;
    ntt_factor one;
    ntt_scalar last[2];    /* for the two halves of the inverse's last layer */
    ntt_scalar correction; /* removes the factors that no inverse transform will */

    /* From the kernel's schedule: */
    uint64_t radix;            /* the inverse of the factor that one of its reductions leaves */
    uint64_t step, sum_step;   /* lazy: the multiples of q that reduce a value, and a sum */
    uint32_t shift;            /* K-RED's m, or Plantard's alpha */
    uint32_t reduces_spectrum; /* lazy: whether a spectrum needs a last reduction */
    uint32_t forward_reductions, inverse_reductions;
} ntt_constants;

typedef struct {
    ntt_constants c;
    ntt_direction forward, inverse;
} ntt_plan;

/* Counts are multiples of NTT_STEP, and of the kernel's lanes, which only 16-bit words in 512 bits
 * make more. An output may be one of the inputs. */
enum { NTT_STEP = 16 };

typedef struct {
    uint8_t lanes, word_bytes, coef_bytes, residue_bytes;
    bool has_companions; /* whether `multiply` reads a second word of each twiddle */
    /* A reduction may leave a factor of 1/radix. `forward` and `to_residues` each leave that factor
     * to the power end_power, and `product` to the power product_power. */
    uint8_t end_power, product_power;

    /* Places the reductions, given c->q. False if this arithmetic does not work for that q. */
    bool (*schedule)(ntt_constants *c, int layers, ntt_purpose purpose);
    /* w < q, and fraction = floor(w * 2^64 / q). */
    ntt_factor (*encode)(uint64_t w, uint64_t fraction, const ntt_constants *c);

    /* From residues in [0, q). NULL if they need no change. */
    void (*from_residues)(void *x, const void *residues, size_t count);
    /* To residues, from results of `inverse` or `multiply`. */
    void (*to_residues)(void *residues, const void *x, size_t count, const ntt_constants *c);
    /* In place. `forward` is NULL if this target lacks the arithmetic, as are the rest. */
    void (*forward)(void *x, const ntt_plan *plan);
    /* Optional: `forward`, from unsigned words that need not be residues. They fill at least
     * NTT_TAIL_VECTORS vectors. */
    void (*forward_words)(void *x, const void *words, const ntt_plan *plan);
    void (*inverse)(void *x, const ntt_plan *plan);
    void (*multiply)(void *x, size_t count, const ntt_scalar *by, const ntt_constants *c);
    /* out = a * b, plus `addend` unless that is NULL. */
    void (*product)(void *out, const void *a, const void *b, const void *addend, size_t count,
                    const ntt_constants *c);
    /* out = a + b, or a - b, reduced as far as a product is. */
    void (*combine)(void *out, const void *a, const void *b, bool subtract, size_t count,
                    const ntt_constants *c);
} ntt_kernel;

/* A valid shift is below 16, as q < 2^15. The mask avoids undefined behaviour if a plan is
 * corrupt. */
RK_INLINE int shift_of(const ntt_constants *c) { return c->shift & 15; }

/* The residue of w in (-q/2, q/2). */
RK_INLINE int64_t centred(uint64_t w, uint64_t q) { return (int64_t)(w > q / 2 ? w - q : w); }

/* w * 2^bits (mod q), from the arguments of `encode`; 0 < bits < 64. */
RK_INLINE uint64_t shifted_residue(uint64_t w, uint64_t fraction, unsigned bits, uint64_t q) {
    return (w << bits) - (fraction >> (64 - bits)) * q;
}

#endif
