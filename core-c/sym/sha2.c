/* What the SHA-2 functions share: cutting a message into blocks, and padding it. */
#include "sha2.h"

/* A block's size is a power of two. */
RK_INLINE size_t bytes_waiting(const sha2_state *state) {
    return (size_t)state->length & (state->function->block_bytes - 1);
}

RK_INLINE void compress(sha2_state *state, const uint8_t *block) {
    state->function->compress(&state->chain, block, state->cpu);
}

void sha2_start(sha2_state *state, const sha2_function *function, rk_cpu cpu) {
    state->chain = *function->initial;
    state->length = 0;
    state->function = function;
    state->cpu = cpu;
}

RK_NOINLINE void sha2_absorb(sha2_state *state, const uint8_t *bytes, size_t length) {
    const size_t block_bytes = state->function->block_bytes;
    while (length > 0) {
        const size_t waiting = bytes_waiting(state), room = block_bytes - waiting;
        const size_t step = length < room ? length : room;
        if (step == block_bytes) {
            compress(state, bytes);
        } else {
            rk_copy(state->block + waiting, bytes, step);
            if (step == room) compress(state, state->block);
        }
        state->length += step;
        bytes += step;
        length -= step;
    }
}

RK_NOINLINE void sha2_finish(sha2_state *state, uint8_t *digest) {
    const size_t block_bytes = state->function->block_bytes, waiting = bytes_waiting(state);
    const size_t word_bytes = block_bytes / SHA2_BLOCK_WORDS;
    /* The padding is a one bit, zeros, and two words with the number of bits in the message. */
    state->block[waiting] = 0x80;
    rk_zero(state->block + waiting + 1, block_bytes - waiting - 1);
    if (waiting >= block_bytes - 2 * word_bytes) {
        compress(state, state->block);
        rk_zero(state->block, sizeof state->block);
    }
    store_u64(state->block + block_bytes - 8, __builtin_bswap64(8 * state->length));
    compress(state, state->block);

    RK_NO_UNROLL
    for (size_t i = 0; i < state->function->digest_bytes / 8; i++) {
        /* Two narrow words make a wide one, with the first in the upper half. */
        const uint64_t word = state->chain.wide[i];
        store_u64(digest + 8 * i,
                  __builtin_bswap64(word_bytes == 8 ? word : word << 32 | word >> 32));
    }
}

void sha2(const sha2_function *function, uint8_t *digest, const uint8_t *message, size_t length,
          rk_cpu cpu) {
    sha2_state state;
    sha2_start(&state, function, cpu);
    sha2_absorb(&state, message, length);
    sha2_finish(&state, digest);
}
