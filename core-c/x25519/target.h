/* Chooses X25519's field arithmetic and curve formulas, which are written for each target. One
 * with none of its own gets the portable field. curve_pairs.h works over any field that has the
 * interface of field_simd128.h. */
#ifndef RK_X25519_TARGET_H
#define RK_X25519_TARGET_H

#include "../vec/vec.h"

#if defined(RK_AVX2)
#define LIMBS 10
#define X25519_FIELD "field_avx2.h"
#define X25519_CURVE "curve_avx2.h"
#elif defined(RK_SIMD128)
#define LIMBS 10
#define X25519_FIELD "field_simd128.h"
#define X25519_CURVE "curve_pairs.h"
#elif defined(RK_NEON)
#define LIMBS 10
#define X25519_FIELD "field_neon.h"
#define X25519_CURVE "curve_pairs.h"
#else
#define LIMBS 12
#define X25519_FIELD "field_portable.h"
#define X25519_CURVE "curve_pairs.h"
#endif

#endif
