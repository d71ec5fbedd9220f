#include "digest.h"

#if VEC_BYTES == 32 && defined(VEC_REGISTERS)
/* Both blocks are known from the start, so their schedules are made together: a vector holds two
 * words of the first block, and the same two of the second. The vector units do that while the
 * integer units run the rounds of the first block. */
#include "../../ct.h"
#include "../../sym/sha2_tables.h"

enum { ROUNDS = 80, PAIRS = ROUNDS / 2, BLOCK_PAIRS = SHA2_BLOCK_WORDS / 2, BLOCK_BYTES = 128 };

typedef struct {
    v64 even[PAIRS];            /* W[2k] and W[2k + 1] */
    v64 odd[PAIRS];             /* W[2k + 1] and W[2k + 2] */
    uint64_t sums[PAIRS][2][2]; /* W + K, by pair, block and word */
} schedule;

RK_INLINE v64 shuffled(v64 x, const uint8_t order[16]) {
    const v16 bytes = v32_as_v16(v64_as_v32(x));
    return v32_as_v64(v16_as_v32(v16_shuffle_bytes(bytes, v16_load_halves(order, 0))));
}

RK_INLINE v64 load_pairs(const void *first, size_t stride) {
    return v32_as_v64(v16_as_v32(v16_load_halves(first, stride)));
}

RK_INLINE v64 rotated(v64 x, int bits) {
    static const uint8_t by_a_byte[16] = {1, 2, 3, 4, 5, 6, 7, 0, 9, 10, 11, 12, 13, 14, 15, 8};
    if (bits == 8) return shuffled(x, by_a_byte);
    return v64_or(v64_shr_unsigned(x, bits), v64_shl_wrap(x, 64 - bits));
}

RK_INLINE v64 small_sigma(v64 x, int a, int b, int shift) {
    return v64_xor(v64_xor(rotated(x, a), rotated(x, b)), v64_shr_unsigned(x, shift));
}

RK_INLINE void set_pair(schedule *w, size_t k, v64 pair) {
    static const uint8_t swap[16] = {8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7};
    w->even[k] = pair;
    v64_store_bytes(w->sums[k], v64_add_wrap(pair, load_pairs(sha512_round_constants + 2 * k, 0)));
    if (k == 0) return;
    v64 straddling = shuffled(w->even[k - 1], swap);
    v64_zip64(&straddling, &pair);
    w->odd[k - 1] = straddling;
}

/* FIPS 180-4, section 6.4.2, step 1. */
RK_INLINE void extend(schedule *w, size_t k) {
    const v64 early = v64_add_wrap(w->even[k - 8], small_sigma(w->odd[k - 8], 1, 8, 7));
    set_pair(
        w, k,
        v64_add_wrap(v64_add_wrap(early, w->odd[k - 4]), small_sigma(w->even[k - 1], 19, 61, 6)));
}

RK_INLINE uint64_t big_sigma(uint64_t x, int a, int b, int c) {
    return (x >> a | x << (64 - a)) ^ (x >> b | x << (64 - b)) ^ (x >> c | x << (64 - c));
}

/* Each round takes the eight working variables in a rotated order, so that no value is copied. */
RK_INLINE void one_round(uint64_t v[8], size_t i, uint64_t sum) {
    const uint64_t a = v[-i & 7], b = v[(1 - i) & 7], c = v[(2 - i) & 7];
    const uint64_t e = v[(4 - i) & 7], f = v[(5 - i) & 7], g = v[(6 - i) & 7];
    const uint64_t t1 =
        ct_barrier64(ct_barrier64(v[7 - i] + sum) + (g ^ (e & (f ^ g)))) + big_sigma(e, 14, 18, 41);
    v[(3 - i) & 7] += t1;
    v[7 - i] = ct_barrier64(t1 + (b ^ ((a ^ b) & (b ^ c)))) + big_sigma(a, 28, 34, 39);
}

RK_INLINE void compress(uint64_t hash[8], schedule *w, size_t block) {
    uint64_t v[8];
    RK_UNROLL
    for (size_t i = 0; i < 8; i++) v[i] = hash[i];
    RK_NO_UNROLL
    for (size_t k = 0; k < PAIRS; k += 4) {
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) {
            if (block == 0 && k < PAIRS - BLOCK_PAIRS) extend(w, k + j + BLOCK_PAIRS);
            one_round(v, 2 * j, w->sums[k + j][block][0]);
            one_round(v, 2 * j + 1, w->sums[k + j][block][1]);
        }
    }
    RK_UNROLL
    for (size_t i = 0; i < 8; i++) hash[i] = ct_barrier64(hash[i] + v[i]);
}

void nttru_digest(uint8_t digest[SHA512_BYTES], const uint8_t message[NTTRU_MESSAGE_BYTES]) {
    static const uint8_t big_endian[16] = {7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8};
    enum { BITS = 8 * NTTRU_MESSAGE_BYTES };
    uint8_t padded[2 * BLOCK_BYTES] = {
        [NTTRU_MESSAGE_BYTES] = 0x80, [2 * BLOCK_BYTES - 2] = BITS >> 8, BITS & 0xff};
    sha2_chain chain = sha512_initial;
    schedule w;
    rk_copy(padded, message, NTTRU_MESSAGE_BYTES);
    RK_UNROLL
    for (size_t k = 0; k < BLOCK_PAIRS; k++)
        set_pair(&w, k, shuffled(load_pairs(padded + 16 * k, BLOCK_BYTES), big_endian));
    compress(chain.wide, &w, 0);
    compress(chain.wide, &w, 1);
    for (size_t i = 0; i < 8; i++) store_u64(digest + 8 * i, __builtin_bswap64(chain.wide[i]));
}
#else
void nttru_digest(uint8_t digest[SHA512_BYTES], const uint8_t message[NTTRU_MESSAGE_BYTES]) {
    sha512(digest, message, NTTRU_MESSAGE_BYTES);
}
#endif
