/* The engine's view of 64-bit words: a vector where the target has wide arithmetic, and otherwise
 * one word. Doubles are passed as their bit patterns. */
#ifndef RK_NTT_LANES64_H
#define RK_NTT_LANES64_H

#define VEC_PREFER_SCALAR
#include "../../vec/vec.h"
#include "../kernel.h"

enum { WORD_BYTES = 8, RESIDUE_BYTES = 8 };

#define lanes_load_residues lanes_load
#define lanes_store_residues lanes_store

#ifdef RK_INTERVAL
typedef interval lanes, coef, residue;
enum { LANES = 1 };

#define lanes_with_scale interval_with_scale

static inline lanes lanes_load(const coef *p) { return *p; }
static inline void lanes_store(coef *p, lanes a) { *p = a; }
static inline lanes lanes_repeat(const void *p, size_t count) {
    (void)count;
    return interval_exactly(load_u64(p));
}
#else
typedef uint64_t __attribute__((may_alias, aligned(1))) coef, residue;

#define lanes_with_scale(constant, scale) (constant)

#ifdef VEC_WIDE
typedef v64 lanes;
enum { LANES = V64_LANES };

#define lanes_load v64_load_bytes
#define lanes_store v64_store_bytes
#define lanes_repeat v64_load_repeat
#define lanes_swap_halves v64_swap_halves
#define lanes_zip v64_zip64
#if VEC_BYTES == 64
#define lanes_unzip v64_unzip64
#else
#define lanes_unzip v64_zip64 /* With two lanes in a half, a zip undoes itself. */
#endif
#else
typedef uint64_t lanes;
enum { LANES = 1 };

RK_INLINE lanes lanes_load(const coef *p) { return *p; }
RK_INLINE void lanes_store(coef *p, lanes a) { *p = a; }
RK_INLINE lanes lanes_repeat(const void *p, size_t count) {
    (void)count;
    return load_u64(p);
}
#endif
#endif

#include "twiddle.inc.h"

#endif
