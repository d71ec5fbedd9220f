/* The engine's view of 16-bit lanes. Residues are loaded and stored as 32-bit words. */
#ifndef RK_NTT_LANES16_H
#define RK_NTT_LANES16_H

#define VEC_PREFER_SCALAR
#include "../../vec/vec.h"
#include "../kernel.h"

typedef v16 lanes;
typedef coef16 coef;
typedef coef32 residue;
enum { LANES = V16_LANES, WORD_BYTES = 2, RESIDUE_BYTES = 4 };

#define lanes_load v16_load
#define lanes_store v16_store
#define lanes_repeat v16_load_repeat
#define lanes_add v16_add
#define lanes_sub v16_sub
#define lanes_with_scale v16_with_scale

#ifdef VEC_SCALAR
RK_INLINE lanes lanes_load_residues(const residue *p) { return (lanes)*p; }
RK_INLINE void lanes_store_residues(residue *p, lanes a) { *p = a; }
#else
#define lanes_swap_halves v16_swap_halves
#define lanes_zip v16_zip16
#define lanes_unzip v16_unzip16

RK_INLINE lanes lanes_load_residues(const residue *p) {
    return v16_narrow(v32_load(p), v32_load(p + V32_LANES));
}

RK_INLINE void lanes_store_residues(residue *p, lanes a) {
    coef narrow[LANES];
    v16_store(narrow, a);
    v32_store(p, v32_load_widen(narrow));
    v32_store(p + V32_LANES, v32_load_widen(narrow + V32_LANES));
}
#endif

#include "twiddle.inc.h"

#endif
