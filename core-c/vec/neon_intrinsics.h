/* Arm's intrinsics, with those for optional instructions among them. Before version 16, clang
 * declares these only for a file that may use them everywhere. Here they are declared anyway, and
 * compile only inside a function that has its attribute from cpu_features.h. */
#ifndef RK_VEC_NEON_INTRINSICS_H
#define RK_VEC_NEON_INTRINSICS_H

#if defined(__clang__) && __clang_major__ < 16
#define __ARM_FEATURE_CRYPTO 1
#define __ARM_FEATURE_AES 1
#define __ARM_FEATURE_SHA2 1
#define __ARM_FEATURE_SHA3 1
#endif

#include <arm_neon.h>

#endif
