#include "sha2.h"

#include "sha2_tables.h"

enum { BLOCK_BYTES = 128, LENGTH_BYTES = 16, ROUNDS = 80 };

RK_INLINE uint64_t rotate_right(uint64_t x, int bits) { return x >> bits | x << (64 - bits); }

RK_INLINE uint64_t big_sigma(uint64_t x, int a, int b, int c) {
    return rotate_right(x, a) ^ rotate_right(x, b) ^ rotate_right(x, c);
}

RK_INLINE uint64_t small_sigma(uint64_t x, int a, int b, int shift) {
    return rotate_right(x, a) ^ rotate_right(x, b) ^ x >> shift;
}

RK_NOINLINE static void compress(uint64_t hash[8], const uint8_t block[BLOCK_BYTES]) {
    uint64_t w[ROUNDS], v[8];
    for (size_t t = 0; t < 16; t++) w[t] = __builtin_bswap64(load_u64(block + 8 * t));
    for (size_t t = 16; t < ROUNDS; t++)
        w[t] = small_sigma(w[t - 2], 19, 61, 6) + w[t - 7] + small_sigma(w[t - 15], 1, 8, 7) +
               w[t - 16];
    RK_UNROLL
    for (size_t i = 0; i < 8; i++) v[i] = hash[i];
    RK_NO_UNROLL
    for (size_t t = 0; t < ROUNDS; t += 8) {
        /* The names move round the eight variables, so that no value has to. */
        RK_UNROLL
        for (size_t i = 0; i < 8; i++) {
            const uint64_t a = v[-i & 7], b = v[(1 - i) & 7], c = v[(2 - i) & 7];
            const uint64_t e = v[(4 - i) & 7], f = v[(5 - i) & 7], g = v[(6 - i) & 7];
            const uint64_t t1 = v[7 - i] + sha512_round_constants[t + i] + w[t + i] +
                                (g ^ (e & (f ^ g))) + big_sigma(e, 14, 18, 41);
            v[(3 - i) & 7] += t1;
            v[7 - i] = t1 + (b ^ ((a ^ b) & (b ^ c))) + big_sigma(a, 28, 34, 39);
        }
    }
    RK_UNROLL
    for (size_t i = 0; i < 8; i++) hash[i] += v[i];
}

void sha512(uint8_t digest[64], const uint8_t *message, size_t length) {
    const size_t rest = length % BLOCK_BYTES;
    uint8_t last[BLOCK_BYTES] = {0};
    uint64_t hash[8];
    rk_copy(hash, sha512_initial_hash, sizeof hash);
    for (size_t at = 0; at < length - rest; at += BLOCK_BYTES) compress(hash, message + at);
    rk_copy(last, message + length - rest, rest);
    last[rest] = 0x80;
    if (rest >= BLOCK_BYTES - LENGTH_BYTES) {
        compress(hash, last);
        rk_zero(last, sizeof last);
    }
    store_u64(last + BLOCK_BYTES - 8, __builtin_bswap64(8 * (uint64_t)length));
    compress(hash, last);
    for (size_t i = 0; i < 8; i++) store_u64(digest + 8 * i, __builtin_bswap64(hash[i]));
}
