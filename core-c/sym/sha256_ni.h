/* SHA-256's compression function with SHA-NI, for sha256.c. A register's name lists its words from
 * the highest lane to the lowest. */
#include <immintrin.h>

RK_INLINE __m128i load_four(const void *words) { return _mm_loadu_si128((const __m128i *)words); }

RK_INLINE __m128i reverse_four(__m128i words) {
    return _mm_shuffle_epi32(words, _MM_SHUFFLE(0, 1, 2, 3));
}

RK_INLINE void add_reversed(uint32_t *hash, __m128i words) {
    _mm_storeu_si128((__m128i *)hash, _mm_add_epi32(load_four(hash), reverse_four(words)));
}

RK_USES_SHA256 static void sha256_instructions(uint32_t hash[8], const uint8_t *block) {
    const __m128i big_endian = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    const __m128i abcd = reverse_four(load_four(hash)), efgh = reverse_four(load_four(hash + 4));
    __m128i abef = _mm_unpackhi_epi64(efgh, abcd), cdgh = _mm_unpacklo_epi64(efgh, abcd);
    /* The last sixteen words of the schedule, in a ring of four registers. */
    __m128i w[4];
    RK_UNROLL
    for (size_t i = 0; i < ROUNDS / 4; i++) {
        if (i < 4) {
            w[i] = _mm_shuffle_epi8(load_four(block + 16 * i), big_endian);
        } else {
            const __m128i newest = w[(i + 3) & 3];
            const __m128i seven_back = _mm_alignr_epi8(newest, w[(i + 2) & 3], 4);
            const __m128i oldest = _mm_sha256msg1_epu32(w[i & 3], w[(i + 1) & 3]);
            w[i & 3] = _mm_sha256msg2_epu32(_mm_add_epi32(oldest, seven_back), newest);
        }
        /* Two rounds make the old a, b, e and f the new c, d, g and h, so the registers swap
         * roles, and swap back. */
        const __m128i sums = _mm_add_epi32(w[i & 3], load_four(ROUND_CONSTANTS + 4 * i));
        cdgh = _mm_sha256rnds2_epu32(cdgh, abef, sums);
        abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(sums, sums));
    }
    add_reversed(hash, _mm_unpackhi_epi64(cdgh, abef));
    add_reversed(hash + 4, _mm_unpacklo_epi64(cdgh, abef));
}
