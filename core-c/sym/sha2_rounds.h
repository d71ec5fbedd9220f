/* The compression function of SHA-2 (FIPS 180-4, sections 6.2.2 and 6.4.2), for either size of
 * word. The including file defines `word`, `load_word` (big-endian), ROUNDS, ROUND_CONSTANTS, and
 * the three distances of each of BIG_SIGMA_0, BIG_SIGMA_1, SMALL_SIGMA_0 and SMALL_SIGMA_1. */

RK_INLINE word rotate_right(word x, int bits) {
    return x >> bits | x << (8 * (int)sizeof x - bits);
}

RK_INLINE word big_sigma(word x, int a, int b, int c) {
    return rotate_right(x, a) ^ rotate_right(x, b) ^ rotate_right(x, c);
}

/* The rotations by a and by b are nested, which saves a copy of x. */
RK_INLINE word small_sigma(word x, int a, int b, int shift) {
    return rotate_right(rotate_right(x, b - a) ^ x, a) ^ x >> shift;
}

/* Round i of a group of eight, with its constant k and its word w of the schedule. The roles of the
 * eight variables rotate at each round, so that no value is moved. */
RK_INLINE void sha2_round(word v[8], size_t i, word k, word w) {
    const word a = v[-i & 7], b = v[(1 - i) & 7], c = v[(2 - i) & 7];
    const word e = v[(4 - i) & 7], f = v[(5 - i) & 7], g = v[(6 - i) & 7];
    const word t1 = v[7 - i] + k + w + (g ^ (e & (f ^ g))) + big_sigma(e, BIG_SIGMA_1);
    v[(3 - i) & 7] += t1;
    v[7 - i] = t1 + (b ^ ((a ^ b) & (b ^ c))) + big_sigma(a, BIG_SIGMA_0);
}

RK_INLINE void sha2_rounds(word hash[8], const uint8_t *block) {
    word w[ROUNDS], v[8];
    RK_NO_UNROLL
    for (size_t t = 0; t < SHA2_BLOCK_WORDS; t++) w[t] = load_word(block + sizeof(word) * t);
    /* The message schedule, eight words at a time. x[i] is the standard's W[t - 16]. */
    RK_NO_UNROLL
    for (word *x = w; x < w + ROUNDS - SHA2_BLOCK_WORDS; x += 8) {
        RK_UNROLL
        for (size_t i = 0; i < 8; i++)
            x[i + 16] = small_sigma(x[i + 14], SMALL_SIGMA_1) + x[i + 9] +
                        small_sigma(x[i + 1], SMALL_SIGMA_0) + x[i];
    }
    RK_UNROLL
    for (size_t i = 0; i < 8; i++) v[i] = hash[i];
    RK_NO_UNROLL
    for (size_t t = 0; t < ROUNDS; t += 8) {
        RK_UNROLL
        for (size_t i = 0; i < 8; i++) sha2_round(v, i, ROUND_CONSTANTS[t + i], w[t + i]);
    }
    RK_UNROLL
    for (size_t i = 0; i < 8; i++) hash[i] += v[i];
}
