/* Keccak in the 32 registers of AVX-512, for keccak.c and keccak_lanes.c. A rotation is one
 * instruction, and so is any function of three words.
 *
 * The vectors stay at 256 bits. ML-KEM's longest chain of hashes sets its time, so four more lanes
 * would mostly be idle, and several CPUs take longer over a 512-bit instruction. */
#include <immintrin.h>

#include "keccak_steps.h"

/* The truth tables of vpternlog's three operands. */
enum { FIRST = 0xf0, SECOND = 0xcc, THIRD = 0xaa };

RK_USES_AVX512 RK_INLINE __m256i xor3(__m256i a, __m256i b, __m256i c) {
    return _mm256_ternarylogic_epi64(a, b, c, FIRST ^ SECOND ^ THIRD);
}

RK_USES_AVX512 RK_INLINE __m256i chi(__m256i a, __m256i b, __m256i c) {
    return _mm256_ternarylogic_epi64(a, b, c, FIRST ^ (~SECOND & THIRD));
}

/* clang-format off */
#define ROTATE_CASE(n) case n: return _mm256_rol_epi64(a, n);
/* clang-format on */

RK_USES_AVX512 RK_INLINE __m256i rotate(__m256i a, int bits) {
    switch (bits) { EACH_OFFSET(ROTATE_CASE) }
    return a;
}

/* Permutes `lanes` states, which is 1 or 4. Word i of state j is words[i * lanes + j]. */
RK_USES_AVX512 RK_INLINE void permute_in_registers(uint64_t *words, int lanes) {
    __m256i a[25];
    RK_UNROLL
    for (int i = 0; i < 25; i++) {
        a[i] = lanes == 1 ? _mm256_set1_epi64x((int64_t)words[i])
                          : _mm256_loadu_si256((const void *)(words + i * lanes));
    }
    RK_NO_UNROLL
    for (int round = 0; round < 24; round++) {
        __m256i parity[5], next[25];
        EACH_OF_FIVE(x) parity[x] = xor3(xor3(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
        EACH_OF_FIVE(x) {
            const __m256i right = rotate(parity[(x + 1) % 5], 1);
            EACH_OF_FIVE(y) a[x + 5 * y] = xor3(a[x + 5 * y], parity[(x + 4) % 5], right);
        }
        EACH_OF_FIVE(y) {
            __m256i row[5];
            EACH_OF_FIVE(x) row[x] = rotate(a[pi_source(x, y)], RHO[pi_source(x, y)]);
            EACH_OF_FIVE(x) next[x + 5 * y] = chi(row[x], row[(x + 1) % 5], row[(x + 2) % 5]);
        }
        RK_UNROLL
        for (int i = 0; i < 25; i++) a[i] = next[i];
        a[0] ^= _mm256_set1_epi64x((int64_t)keccak_round_constants[round]);
    }
    RK_UNROLL
    for (int i = 0; i < 25; i++) {
        if (lanes == 1)
            _mm_storel_epi64((void *)(words + i), _mm256_castsi256_si128(a[i]));
        else
            _mm256_storeu_si256((void *)(words + i * lanes), a[i]);
    }
}
