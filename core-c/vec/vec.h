/* The lane-level vector layer. An algorithm includes this file and names no instruction set.
 * A target is one header, chosen below, that defines every operation of
 * portable.h and lanes.h. Those two are the readable reference.
 *
 *   VEC_BYTES         16, 32 or 64; V16_LANES, V32_LANES and V64_LANES follow from it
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
 *   append_below      a compress-store, for rejection sampling
 *   load_repeat       `count` public constants: each 16-byte half repeats its share of them
 *
 * Other code asks for these capabilities with #ifdef, and is right without any of them. A target's
 * header defines those that it has. base.h has two more, which need no vectors.
 *
 *   VEC_REGISTERS   A vector is one register, so a dot or a byte shuffle costs about as much as a
 *                   sum. Without it a vector is an array, `lane`, and each operation is a loop.
 *   VEC_MUL_HIGH16  v16_mul_high costs no more than v16_mul_wrap.
 *   VEC_WIDE        There is arithmetic on 64-bit lanes, as at the end of avx2.h.
 *   VEC_FMA         There is also f64, a vector of doubles with a fused multiply-add, likewise.
 *   VEC_FMA_RELAXED That multiply-add may round twice, or do nothing. Only a test at run time can
 *                   tell: f64_fuses, in arith/float64.h.
 *   VEC_UNSIGNED64  Those 64-bit lanes also have whole products, and compare as unsigned numbers.
 *   VEC_MUL52       They also have both halves of 52-bit products. See avx512.h for these two.
 *   VEC_JIT         An engine compiles the vector code again, and does badly with some of what LLVM
 *                   makes of it. The target defines v32_pinned, and uses one type for all vectors.
 *                   vec_pinned(a) then hides a vector from LLVM and keeps its computation in place,
 *                   and hold.h keeps constants in registers. Otherwise vec_pinned(a) is just a.
 *   VEC_SCALAR      Vectors have one lane, and only the lane-wise operations. A file that needs no
 *                   others defines VEC_PREFER_SCALAR, and gets scalar.h in place of portable.h.
 *
 * A target's header also defines its own name, such as RK_AVX2. Only a file that chooses among code
 * written for each target may test it, as x25519/target.h does, and it must have a portable choice.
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
#if defined(RK_AVX512)
#include "avx512.h"
#elif defined(__AVX2__) && !defined(RK_PORTABLE)
#include "avx2.h"
#elif defined(__wasm_simd128__) && !defined(RK_PORTABLE)
#include "simd128.h"
#elif defined(__aarch64__) && !defined(RK_PORTABLE)
#include "neon.h"
#elif defined(VEC_PREFER_SCALAR)
#include "scalar.h"
#else
#include "portable.h"
#endif
#endif

#ifdef VEC_JIT
#define vec_pinned(a) v32_pinned(a)
#else
#define vec_pinned(a) (a)
#endif

/* An optimisation barrier, on the targets that gain from one. Given d = b - c,
 * gcc turns a - d into a + (c - b), which costs a butterfly one more subtraction. */
#ifndef vec_opaque
#define vec_opaque(a) (a)
#endif

#ifndef VEC_SCALAR
#define V16_LANES (VEC_BYTES / 2)
#define V32_LANES (VEC_BYTES / 4)
#define V64_LANES (VEC_BYTES / 8)
#endif

#endif
