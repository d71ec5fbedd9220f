/* The engine's view of 32-bit lanes. A residue is a value in [0, q), as kernels take and give it.
 */
#ifndef RK_NTT_LANES32_H
#define RK_NTT_LANES32_H

#define VEC_PREFER_SCALAR
#include "../../vec/vec.h"
#include "../kernel.h"

typedef v32 lanes;
typedef coef32 coef;
typedef coef32 residue;
enum { LANES = V32_LANES, WORD_BYTES = 4, RESIDUE_BYTES = 4 };

#define lanes_load v32_load
#define lanes_store v32_store
#define lanes_repeat v32_load_repeat
#define lanes_add v32_add
#define lanes_sub v32_sub
#define lanes_with_scale v32_with_scale
#define lanes_load_residues v32_load
#define lanes_store_residues v32_store
#ifndef VEC_SCALAR
#define lanes_swap_halves v32_swap_halves
#define lanes_zip v32_zip32
#define lanes_unzip v32_unzip32
#endif

#include "twiddle.inc.h"

#endif
