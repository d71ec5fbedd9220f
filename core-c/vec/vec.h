/* The lane-level vector layer. An algorithm includes this file and names no instruction set.
 * A target is one header that defines everything below; portable.h is the readable reference.
 *
 *   VEC_BYTES         16 or 32
 *   v16, v32, v64     vectors of signed 16-bit, signed 32-bit and unsigned 64-bit lanes
 *   coef16, coef32    one lane in memory: an integer, or its bounds in the interval build
 *
 *   load, store       coefficients, at any alignment
 *   load_const, splat public constants, which are plain integers in every build
 *   add, sub, mul,    exact: the interval build fails if any input could overflow
 *   shl, dot
 *   *_wrap, *_bytes,  modular or bit-level: the interval build leaves them out, so arithmetic
 *   v16_as_v32 etc.   uses them only inside a primitive of arith/ that states its lemma
 *   zip, unzip        interleaves of two registers, within each 16-byte half
 *   swap_halves       (a.lo a.hi), (b.lo b.hi) -> (a.lo b.lo), (a.hi b.hi); nothing at 16 bytes
 *   with_scale        declares that a constant carries a factor such as R; free in real builds
 *   load_repeat       `count` public constants: each 16-byte half repeats its share of them
 *
 * A target may also define VEC_WIDE and VEC_FMA, with the arithmetic on 64-bit lanes and on doubles
 * that ends avx2.h. A file that needs only lane-wise operations may define VEC_PREFER_SCALAR:
 * without SIMD it then gets scalar.h, one lane wide, in place of portable.h.
 */
#ifndef RK_VEC_H
#define RK_VEC_H

#include "../base.h"

#if defined(RK_INTERVAL)
#include "interval.h"
#else
typedef int16_t __attribute__((may_alias, aligned(1))) coef16;
typedef int32_t __attribute__((may_alias, aligned(1))) coef32;
#define v16_with_scale(constant, scale) (constant)
#define v32_with_scale(constant, scale) (constant)
#if defined(__AVX2__) && !defined(RK_PORTABLE)
#define RK_AVX2 1
#include "avx2.h"
#elif defined(__wasm_simd128__) && !defined(RK_PORTABLE)
#define RK_SIMD128 1
#include "simd128.h"
#elif defined(VEC_PREFER_SCALAR)
#include "scalar.h"
#else
#include "portable.h"
#endif
#endif

#ifndef VEC_SCALAR
#define V16_LANES (VEC_BYTES / 2)
#define V32_LANES (VEC_BYTES / 4)
#define V64_LANES (VEC_BYTES / 8)
#endif

#endif
