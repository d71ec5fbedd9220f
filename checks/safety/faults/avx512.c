/* Instructions that checks/safety/avx512/instructions.mjs must refuse, and some that it must not.
 */
#include <immintrin.h>

#include "cpu_features.h"

RK_USES_AVX512 __m512i sound_avx512(__m512i a, __m512i b, __mmask8 secret) {
    return _mm512_mask_add_epi64(a, secret, a, b);
}

RK_USES_AVX512 __m512i gather_avx512(const void *table, __m512i secret) {
    return _mm512_i64gather_epi64(secret, table, 8);
}

RK_USES_AVX512 void scatter_avx512(void *table, __m512i secret) {
    _mm512_i64scatter_epi64(table, secret, secret, 8);
}

RK_USES_AVX512 __m512i load_avx512(const void *table, __mmask8 secret) {
    return _mm512_maskz_loadu_epi64(secret, table);
}

RK_USES_AVX512 void store_avx512(void *table, __mmask8 secret, __m512i a) {
    _mm512_mask_storeu_epi64(table, secret, a);
}

/* Its registers are those of AVX2, but its instruction is not. */
__attribute__((target("avx512f,avx512vl"))) __m256i unmarked(__m256i a) {
    return _mm256_rol_epi64(a, 3);
}
