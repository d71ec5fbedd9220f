/* A template that compiles the file SOURCE a second time, over avx512.h, on a target that may have
 * AVX-512. Elsewhere it compiles nothing. Every function is as if marked RK_USES_AVX512, and the
 * including file adds _512 to each external name. */
#include "../cpu_features.h"

#ifdef RK_USES_AVX512
#include <immintrin.h>

#define RK_AVX512 1
#ifdef __clang__
#pragma clang attribute push(RK_USES_AVX512, apply_to = function)
#include SOURCE
#pragma clang attribute pop
#else
#pragma GCC target("avx512f,avx512vl,avx512dq,avx512bw,avx512ifma")
#include SOURCE
#endif
#endif
