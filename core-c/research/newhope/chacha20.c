#include "chacha20.h"

#include "../../sym/keccak.h"

/* The upper half of the counter, which is zero, stands where RFC 8439's nonce begins. */
RK_INLINE void lengthen(uint8_t longer[12], uint64_t nonce) {
    store_u32(longer, 0);
    store_u64(longer + 4, nonce);
}

void chacha20_blocks(v32 words[CHACHA_WORDS], const uint8_t key[32], uint64_t nonce,
                     const int32_t counters[V32_LANES]) {
    uint8_t longer[12];
    lengthen(longer, nonce);
    chacha_blocks(words, key, longer, v32_load_const(counters));
}

#if defined(VEC_REGISTERS) && !defined(VEC_JIT)
#include "keccak_in_memory.h"

/* Keccak keeps the integer units busy and ChaCha20 the vector units, so their rounds take turns,
 * and the processor runs both at once. */
void chacha20_blocks_and_keccak(v32 words[CHACHA_WORDS], const uint8_t key[32], uint64_t nonce,
                                const int32_t counters[V32_LANES], uint64_t state[25], int half) {
    _Static_assert(CHACHA_DOUBLE_ROUNDS + 2 == KECCAK_ROUNDS / 2, "two rounds come after the loop");
    const chacha_rotations rotations = chacha_load_rotations();
    const uint64_t *constants = keccak_round_constants + half * (KECCAK_ROUNDS / 2);
    uint8_t longer[12];
    v32 x[CHACHA_WORDS];
    uint64_t other[25], last_row[5];
    lengthen(longer, nonce);
    chacha_input(x, key, longer);
    x[CHACHA_COUNTER_WORD] = v32_load_const(counters);
    RK_UNROLL
    for (int i = 0; i < CHACHA_WORDS; i++) words[i] = x[i];
    RK_UNROLL
    for (int i = 0; i < 5; i++) last_row[i] = state[20 + i];

    RK_NO_UNROLL
    for (const uint64_t *end = constants + CHACHA_DOUBLE_ROUNDS; constants < end; constants += 2) {
        keccak_round_in_memory(other, state, last_row, constants[0]);
        chacha_round(x, 0, &rotations);
        chacha_round(x, 1, &rotations);
        keccak_round_in_memory(state, other, last_row, constants[1]);
        chacha_round(x, 0, &rotations);
        chacha_round(x, 1, &rotations);
    }
    keccak_round_in_memory(other, state, last_row, constants[0]);
    RK_UNROLL
    for (int i = 0; i < CHACHA_WORDS; i++) words[i] = v32_add_wrap(words[i], x[i]);
    keccak_round_in_memory(state, other, last_row, constants[1]);
}
#else
void chacha20_blocks_and_keccak(v32 words[CHACHA_WORDS], const uint8_t key[32], uint64_t nonce,
                                const int32_t counters[V32_LANES], uint64_t state[25], int half) {
    chacha20_blocks(words, key, nonce, counters);
    if (half) keccak_permute(state);
}
#endif
