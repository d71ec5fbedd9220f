/* A kernel is the engine over one arithmetic, as a table of functions on whole arrays. The
 * methods of poly/ are written over this table, and know no arithmetic. */
#ifndef RK_NTT_KERNEL_H
#define RK_NTT_KERNEL_H

#include "direction.h"

/* A public factor as a kernel stores it, in the low bytes of each word. */
typedef struct {
    uint64_t value, companion;
} ntt_factor;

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
    ntt_factor one, last[2], adjust;
    /* The plain values of last and adjust without the 1/n, for the interval build's bookkeeping. */
    uint64_t last_scale, adjust_scale;

    /* From the kernel's schedule: */
    uint64_t radix;          /* the inverse of the factor that one of its reductions leaves */
    uint64_t fold, sum_fold; /* unsigned arithmetic: multiples of q to reduce by */
    uint32_t shift;          /* K-RED's m, or Plantard's alpha */
    uint32_t settles;        /* unsigned arithmetic: whether a spectrum needs a last reduction */
    uint32_t forward_reductions, inverse_reductions;
} ntt_constants;

typedef struct {
    ntt_constants c;
    ntt_direction forward, inverse;
} ntt_plan;

/* Counts are multiples of NTT_STEP. An output may be one of the inputs. */
enum { NTT_STEP = 16 };

typedef struct {
    uint8_t lanes, word_bytes, coef_bytes, residue_bytes;
    bool has_companions;
    /* How many reductions' factors `forward` and `store` each leave, and `product`. */
    uint8_t end_power, product_power;

    /* Places the reductions, given c->q. False if this arithmetic cannot serve. */
    bool (*schedule)(ntt_constants *c, int layers, ntt_purpose purpose);
    /* w < q, and fraction = floor(w * 2^64 / q). */
    ntt_factor (*encode)(uint64_t w, uint64_t fraction, const ntt_constants *c);

    /* From residues in [0, q). NULL if they need no change. */
    void (*load)(void *x, const void *residues, size_t count);
    /* To residues, from results of `inverse` or `adjust`. */
    void (*store)(void *residues, const void *x, size_t count, const ntt_constants *c);
    void (*forward)(void *x, const ntt_plan *plan);
    void (*inverse)(void *x, const ntt_plan *plan);
    /* Multiplies by c->adjust. */
    void (*adjust)(void *x, size_t count, const ntt_constants *c);
    /* out = a * b, plus `addend` unless that is NULL. */
    void (*product)(void *out, const void *a, const void *b, const void *addend, size_t count,
                    const ntt_constants *c);
    void (*combine)(void *out, const void *a, const void *b, bool subtract, size_t count,
                    const ntt_constants *c);
} ntt_kernel;

/* ntt_float64 has no functions on a target without VEC_FMA. */
extern const ntt_kernel ntt_barrett16, ntt_kred32, ntt_plantard32, ntt_montgomery32, ntt_lazy32,
    ntt_fermat32, ntt_shoup32, ntt_float64, ntt_shoup64, ntt_montgomery64;

/* The residue of w in (-q/2, q/2). */
RK_INLINE int64_t centred(uint64_t w, uint64_t q) { return (int64_t)(w > q / 2 ? w - q : w); }

/* w * 2^bits (mod q), from the arguments of `encode`; 0 < bits < 64. */
RK_INLINE uint64_t shifted_residue(uint64_t w, uint64_t fraction, unsigned bits, uint64_t q) {
    return (w << bits) - (fraction >> (64 - bits)) * q;
}

#endif
