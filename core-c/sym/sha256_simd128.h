/* SHA-256's compression function for WASM, for sha256.c. The message schedule runs in vectors, four
 * words at a time, beside the scalar rounds, which leave the vector units idle. */
#include <wasm_simd128.h>

/* The standard's sigma 0 of each word. */
RK_INLINE v128_t vector_sigma_0(v128_t x) {
    return wasm_u32x4_shr(x, 7) ^ wasm_i32x4_shl(x, 25) ^ wasm_u32x4_shr(x, 18) ^
           wasm_i32x4_shl(x, 14) ^ wasm_u32x4_shr(x, 3);
}

/* Sigma 1 of two words, in lanes 0 and 2. Each must also fill the lane above its own, so that a
 * 64-bit shift rotates it. */
RK_INLINE v128_t doubled_sigma_1(v128_t x) {
    return wasm_u64x2_shr(x, 17) ^ wasm_u64x2_shr(x, 19) ^ wasm_u32x4_shr(x, 10);
}

/* Moves w on from sixteen words of the schedule to those four places later. The last two of the new
 * words depend on the first two. */
RK_INLINE void advance_schedule(v128_t w[4]) {
    const v128_t sum =
        wasm_i32x4_add(wasm_i32x4_add(w[0], wasm_i32x4_shuffle(w[2], w[3], 1, 2, 3, 4)),
                       vector_sigma_0(wasm_i32x4_shuffle(w[0], w[1], 1, 2, 3, 4)));
    const v128_t low = wasm_i32x4_add(wasm_i32x4_shuffle(sum, sum, 0, 0, 1, 1),
                                      doubled_sigma_1(wasm_i32x4_shuffle(w[3], w[3], 2, 2, 3, 3)));
    const v128_t high = wasm_i32x4_add(wasm_i32x4_shuffle(sum, sum, 2, 2, 3, 3),
                                       doubled_sigma_1(wasm_i32x4_shuffle(low, low, 0, 0, 2, 2)));
    w[0] = w[1], w[1] = w[2], w[2] = w[3];
    w[3] = wasm_i32x4_shuffle(low, high, 0, 2, 4, 6);
}

RK_INLINE void sha256_vector_rounds(word hash[8], const uint8_t *block) {
    v128_t w[4];
    word v[8], sums[ROUNDS]; /* each round's constant plus its word of the schedule */
    RK_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const v128_t bytes = wasm_v128_load(block + 16 * i);
        w[i] =
            wasm_i8x16_shuffle(bytes, bytes, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    }
    RK_UNROLL
    for (size_t i = 0; i < 8; i++) v[i] = hash[i];
    /* The last two passes make words that no round uses. */
    RK_NO_UNROLL
    for (size_t t = 0; t < ROUNDS; t += 8) {
        RK_UNROLL
        for (size_t i = 0; i < 8; i += 4) {
            wasm_v128_store(sums + t + i,
                            wasm_i32x4_add(w[0], wasm_v128_load(ROUND_CONSTANTS + t + i)));
            advance_schedule(w);
        }
        RK_UNROLL
        for (size_t i = 0; i < 8; i++) sha2_round(v, i, 0, sums[t + i]);
    }
    RK_UNROLL
    for (size_t i = 0; i < 8; i++) hash[i] += v[i];
}
