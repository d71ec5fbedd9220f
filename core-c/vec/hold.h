/* Constants for inner loops. V8 rebuilds a vector constant from integer registers at each use,
 * which takes three instructions or more. These splats are hidden from the compiler under VEC_JIT,
 * so a loop that takes them beforehand keeps them in registers. Elsewhere they are plain splats. */
#ifndef RK_VEC_HOLD_H
#define RK_VEC_HOLD_H

#include "../ct.h"
#include "vec.h"

#ifdef VEC_JIT
RK_INLINE v16 v16_hold(int16_t x) { return v16_splat((int16_t)ct_barrier32((uint32_t)x)); }
RK_INLINE v32 v32_hold(int32_t x) { return v32_splat((int32_t)ct_barrier32((uint32_t)x)); }
#else
RK_INLINE v16 v16_hold(int16_t x) { return v16_splat(x); }
RK_INLINE v32 v32_hold(int32_t x) { return v32_splat(x); }
#endif

#endif
