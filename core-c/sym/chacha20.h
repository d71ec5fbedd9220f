/* The ChaCha20 block function (RFC 8439, section 2.3), with one block in each lane. */
#ifndef RK_SYM_CHACHA20_H
#define RK_SYM_CHACHA20_H

#include "../ct.h"
#include "../vec/vec.h"

enum { CHACHA_WORDS = 16, CHACHA_BLOCK_BYTES = 64, CHACHA_DOUBLE_ROUNDS = 10 };

/* The byte shuffles that rotate each word left by 8 and by 16 bits, on targets with a shuffle. */
typedef struct {
    v16 by_bytes[2];
} chacha_rotations;

#ifdef VEC_REGISTERS
RK_INLINE chacha_rotations chacha_load_rotations(void) {
    static const uint8_t orders[2][16] = {{3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14},
                                          {2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13}};
    /* V8 rebuilds the mask of a constant shuffle at every use, so these are hidden from LLVM. */
    return (chacha_rotations){
        {v16_load_halves(orders[ct_barrier32(0)], 0), v16_load_halves(orders[ct_barrier32(1)], 0)}};
}
#else
RK_INLINE chacha_rotations chacha_load_rotations(void) { return (chacha_rotations){0}; }
#endif

RK_INLINE v32 chacha_rotate_left(v32 x, int bits, const chacha_rotations *rotations) {
#ifdef VEC_REGISTERS
    if (bits % 8 == 0)
        return v16_as_v32(v16_shuffle_bytes(v32_as_v16(x), rotations->by_bytes[bits / 8 - 1]));
#else
    (void)rotations;
#endif
    return v32_or(v32_shl_wrap(x, bits), v32_shr_unsigned(x, 32 - bits));
}

/* The first or the second two quarter rounds of a round: down the columns if skew is 0, along the
 * diagonals if it is 1. They go step by step, which hides latency and still nearly fits in sixteen
 * registers. */
RK_INLINE void chacha_half_round(v32 x[CHACHA_WORDS], int skew, int half,
                                 const chacha_rotations *rotations) {
    static const int distances[4] = {16, 12, 8, 7};
    RK_UNROLL
    for (int turn = 0; turn < 8; turn++) {
        const int i = 2 * half + turn % 2, step = turn / 2;
        v32 *a = &x[i], *b = &x[4 + (i + skew) % 4];
        v32 *c = &x[8 + (i + 2 * skew) % 4], *d = &x[12 + (i + 3 * skew) % 4];
        v32 *sum = step % 2 ? c : a, *addend = step % 2 ? d : b, *rotated = step % 2 ? b : d;
        *sum = v32_add_wrap(*sum, *addend);
        *rotated = chacha_rotate_left(v32_xor(*rotated, *sum), distances[step], rotations);
    }
}

RK_INLINE void chacha_round(v32 x[CHACHA_WORDS], int skew, const chacha_rotations *rotations) {
    chacha_half_round(x, skew, 0, rotations);
    chacha_half_round(x, skew, 1, rotations);
}

enum { CHACHA_COUNTER_WORD = 12 };

/* The input of each block but for its counter, which the caller sets. */
RK_INLINE void chacha_input(v32 x[CHACHA_WORDS], const uint8_t key[32], const uint8_t nonce[12]) {
    RK_UNROLL
    for (int i = 0; i < 4; i++) x[i] = v32_splat((int32_t)load_u32(&"expand 32-byte k"[4 * i]));
    RK_UNROLL
    for (int i = 0; i < 8; i++) x[4 + i] = v32_splat((int32_t)load_u32(key + 4 * i));
    RK_UNROLL
    for (int i = 0; i < 3; i++) x[13 + i] = v32_splat((int32_t)load_u32(nonce + 4 * i));
}

/* Lane l of words[i] becomes word i of the block whose counter is lane l of `counters`. */
RK_INLINE void chacha_blocks(v32 words[CHACHA_WORDS], const uint8_t key[32],
                             const uint8_t nonce[12], v32 counters) {
    const chacha_rotations rotations = chacha_load_rotations();
    v32 x[CHACHA_WORDS];
    chacha_input(x, key, nonce);
    x[CHACHA_COUNTER_WORD] = counters;
    RK_UNROLL
    for (int i = 0; i < CHACHA_WORDS; i++) words[i] = x[i];
    RK_NO_UNROLL
    for (int i = 0; i < CHACHA_DOUBLE_ROUNDS; i++) {
        chacha_round(x, 0, &rotations);
        chacha_round(x, 1, &rotations);
    }
    RK_UNROLL
    for (int i = 0; i < CHACHA_WORDS; i++) words[i] = v32_add_wrap(words[i], x[i]);
}

enum { CHACHA_BATCH_BYTES = V32_LANES * CHACHA_BLOCK_BYTES };

/* Transposes the blocks, which are one to a lane, and stores them in order. */
#ifdef VEC_SCALAR
RK_INLINE void chacha_store_blocks(uint8_t stream[CHACHA_BATCH_BYTES], v32 words[CHACHA_WORDS]) {
    rk_copy(stream, words, CHACHA_BATCH_BYTES);
}
#else
/* JavaScriptCore miscompiles some shuffles of shuffles, so for an engine the loops stay rolled,
 * and each interleave reads from memory. */
#ifdef VEC_JIT
#define TRANSPOSING RK_NO_UNROLL
#else
#define TRANSPOSING RK_UNROLL
#endif

RK_INLINE void chacha_store_blocks(uint8_t stream[CHACHA_BATCH_BYTES], v32 words[CHACHA_WORDS]) {
    TRANSPOSING
    for (int gap = 2; gap > 0; gap--) {
        TRANSPOSING
        for (int i = 0; i < CHACHA_WORDS; i += 4) {
            v32_zip32(&words[i], &words[i + gap]);
            v32_zip32(&words[i + 3 - gap], &words[i + 3]);
        }
    }
    /* Now words[4q + b] is quarter q of block b, and of block b + 4 if it has a second half. */
    const size_t apart = VEC_BYTES == 32 ? 4 * CHACHA_BLOCK_BYTES : 16;
    TRANSPOSING
    for (int block = 0; block < 4; block++) {
        RK_UNROLL
        for (int quarter = 0; quarter < 4; quarter += 2) {
            v32 first = words[4 * quarter + block], second = words[4 * quarter + 4 + block];
            v32_swap_halves(&first, &second);
            v32_store_bytes(stream + CHACHA_BLOCK_BYTES * block + 16 * quarter, first);
            v32_store_bytes(stream + CHACHA_BLOCK_BYTES * block + 16 * quarter + apart, second);
        }
    }
}
#endif

#endif
