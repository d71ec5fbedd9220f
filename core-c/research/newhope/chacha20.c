#include "chacha20.h"

#include "../../ct.h"

#define WORD_ROTATION(bytes, at) \
    at + (4 - bytes) % 4, at + (5 - bytes) % 4, at + (6 - bytes) % 4, at + (7 - bytes) % 4
#define ROTATION(bytes)                                                         \
    {WORD_ROTATION(bytes, 0), WORD_ROTATION(bytes, 4), WORD_ROTATION(bytes, 8), \
     WORD_ROTATION(bytes, 12)}

/* The byte shuffles that rotate each word left by 8 and by 16 bits. */
static const uint8_t BYTE_ROTATIONS[2][2][16] = {{ROTATION(1), ROTATION(1)},
                                                 {ROTATION(2), ROTATION(2)}};

RK_INLINE v32 rotate_left(v32 x, int bits, const v16 shuffles[2]) {
#ifdef VEC_REGISTERS
    if (bits % 8 == 0) return v16_as_v32(v16_shuffle_bytes(v32_as_v16(x), shuffles[bits / 8 - 1]));
#else
    (void)shuffles;
#endif
    return v32_or(v32_shl_wrap(x, bits), v32_shr_unsigned(x, 32 - bits));
}

/* Four quarter rounds: down the columns if skew is 0, along the diagonals if it is 1. They go two
 * at a time, step by step, which hides latency and still nearly fits in sixteen registers. */
RK_INLINE void round_of_four(v32 x[CHACHA_WORDS], int skew, const v16 shuffles[2]) {
    static const int distances[4] = {16, 12, 8, 7};
    RK_UNROLL
    for (int turn = 0; turn < 16; turn++) {
        const int i = turn / 8 * 2 + turn % 2, step = turn / 2 % 4;
        v32 *a = &x[i], *b = &x[4 + (i + skew) % 4];
        v32 *c = &x[8 + (i + 2 * skew) % 4], *d = &x[12 + (i + 3 * skew) % 4];
        v32 *sum = step % 2 ? c : a, *addend = step % 2 ? d : b, *rotated = step % 2 ? b : d;
        *sum = v32_add_wrap(*sum, *addend);
        *rotated = rotate_left(v32_xor(*rotated, *sum), distances[step], shuffles);
    }
}

void chacha20_blocks(v32 words[CHACHA_WORDS], const uint8_t key[32], uint64_t nonce,
                     const int32_t counters[V32_LANES]) {
    /* V8 rebuilds the mask of a constant shuffle at every use, so these are hidden from LLVM. */
    const v16 shuffles[2] = {v16_load_bytes(BYTE_ROTATIONS[ct_barrier32(0)]),
                             v16_load_bytes(BYTE_ROTATIONS[ct_barrier32(1)])};
    v32 x[CHACHA_WORDS];
    RK_UNROLL
    for (int i = 0; i < 4; i++) x[i] = v32_splat((int32_t)load_u32(&"expand 32-byte k"[4 * i]));
    RK_UNROLL
    for (int i = 0; i < 8; i++) x[4 + i] = v32_splat((int32_t)load_u32(key + 4 * i));
    x[12] = v32_load_const(counters);
    x[13] = v32_splat(0);
    x[14] = v32_splat((int32_t)nonce);
    x[15] = v32_splat((int32_t)(nonce >> 32));
    RK_UNROLL
    for (int i = 0; i < CHACHA_WORDS; i++) words[i] = x[i];
    RK_NO_UNROLL
    for (int round = 0; round < 20; round += 2) {
        round_of_four(x, 0, shuffles);
        round_of_four(x, 1, shuffles);
    }
    RK_UNROLL
    for (int i = 0; i < CHACHA_WORDS; i++) words[i] = v32_add_wrap(words[i], x[i]);
}
