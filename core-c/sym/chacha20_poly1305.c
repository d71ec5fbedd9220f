#define VEC_PREFER_SCALAR
#include "chacha20_poly1305.h"

#include "chacha20.h"
#include "poly1305.h"

enum { BATCH_BYTES = V32_LANES * CHACHA_BLOCK_BYTES };

/* The counters first, before + 1, before + 2, and so on. */
RK_INLINE v32 counters_of(uint32_t first, uint32_t before) {
    static const int32_t index[8] = {0, 1, 2, 3, 4, 5, 6, 7}, only_first[8] = {-1};
    const v32 counters = v32_add_wrap(v32_splat((int32_t)before), v32_load_bytes(index));
    return v32_xor(counters,
                   v32_and(v32_splat((int32_t)(first ^ before)), v32_load_bytes(only_first)));
}

/* Transposes the blocks, which are one to a lane, and stores them in order. */
#ifdef VEC_SCALAR
RK_INLINE void store_blocks(uint8_t stream[BATCH_BYTES], v32 words[CHACHA_WORDS]) {
    rk_copy(stream, words, BATCH_BYTES);
}
#else
/* JavaScriptCore miscompiles some shuffles of shuffles, so for an engine the loops stay rolled,
 * and each interleave reads from memory. */
#ifdef VEC_JIT
#define TRANSPOSING RK_NO_UNROLL
#else
#define TRANSPOSING RK_UNROLL
#endif

RK_INLINE void store_blocks(uint8_t stream[BATCH_BYTES], v32 words[CHACHA_WORDS]) {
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

RK_NOINLINE static void key_stream(uint8_t stream[BATCH_BYTES], const aead_state *state,
                                   uint32_t first, uint32_t before) {
    v32 words[CHACHA_WORDS];
    chacha_blocks(words, state->key, state->nonce, counters_of(first, before));
    store_blocks(stream, words);
}

#ifdef POLY1305_LANES
enum { STEPS_IN_BATCH = BATCH_BYTES / POLY1305_STEP_BYTES };

/* Processes `count` whole batches, at least one. Each batch's ChaCha20 rounds are interleaved with
 * the Poly1305 steps of the batch before, because either alone is limited by latency. */
RK_NOINLINE static void whole_batches(poly1305 *mac, const aead_state *state, uint32_t counter,
                                      uint8_t *out, const uint8_t *in, size_t count, bool decrypt) {
    const chacha_rotations rotations = chacha_load_rotations();
    RK_ALIGNED uint8_t stream[BATCH_BYTES];
    v32 input[CHACHA_WORDS], x[CHACHA_WORDS];
    poly1305_lanes lanes;
    poly1305_spread(&lanes, mac);
    chacha_input(input, state->key, state->nonce);
    key_stream(stream, state, counter, counter);
    aead_mix(out, in, stream, BATCH_BYTES, decrypt);
    for (size_t at = BATCH_BYTES; at < count * BATCH_BYTES; at += BATCH_BYTES) {
        counter += V32_LANES;
        input[CHACHA_COUNTER_WORD] = counters_of(counter, counter);
        RK_UNROLL
        for (int i = 0; i < CHACHA_WORDS; i++) x[i] = input[i];
        RK_NO_UNROLL
        for (int i = 0; i < CHACHA_DOUBLE_ROUNDS; i++) {
            chacha_round(x, 0, &rotations);
            if (i < STEPS_IN_BATCH)
                poly1305_step(lanes.h, lanes.step, stream + POLY1305_STEP_BYTES * i);
            chacha_round(x, 1, &rotations);
        }
        RK_UNROLL
        for (int i = 0; i < CHACHA_WORDS; i++) x[i] = v32_add_wrap(x[i], input[i]);
        store_blocks(stream, x);
        aead_mix(out + at, in + at, stream, BATCH_BYTES, decrypt);
    }
    poly1305_gather(mac, &lanes, stream, STEPS_IN_BATCH);
}
#endif

void chacha20_poly1305(aead_state *state, const aead_piece *piece, rk_cpu cpu) {
    (void)cpu;
    /* Text starts at block 1. Block 0 is Poly1305's key, and takes the first lane of the first
     * batch, in place of the block before this piece. */
    uint32_t counter = (uint32_t)(aead_count(state, piece) / CHACHA_BLOCK_BYTES);
    RK_ALIGNED uint8_t stream[BATCH_BYTES];
    key_stream(stream, state, 0, counter);
    poly1305 mac;
    poly1305_start(&mac, stream, state->sum);
    poly1305_absorb(&mac, piece->associated, piece->associated_length);

    size_t used = CHACHA_BLOCK_BYTES;
    for (size_t at = 0; at < piece->length;) {
        if (used == BATCH_BYTES) {
            counter += V32_LANES;
#ifdef POLY1305_LANES
            const size_t count = (piece->length - at) / BATCH_BYTES;
            if (count) {
                whole_batches(&mac, state, counter, piece->out + at, piece->in + at, count,
                              piece->decrypt);
                counter += (uint32_t)(count - 1) * V32_LANES;
                at += count * BATCH_BYTES;
                continue;
            }
#endif
            key_stream(stream, state, counter, counter);
            used = 0;
        }
        const size_t length = aead_least(piece->length - at, BATCH_BYTES - used);
        aead_mix(piece->out + at, piece->in + at, stream + used, length, piece->decrypt);
        poly1305_absorb(&mac, stream + used, length);
        used += length;
        at += length;
    }

    if (piece->tag) {
        store_u64(stream, load_u64(state->associated_bytes));
        store_u64(stream + 8, load_u64(state->text_bytes));
        poly1305_absorb(&mac, stream, AEAD_BLOCK_BYTES);
    }
    poly1305_save(&mac, state->sum);
    if (piece->tag) poly1305_tag(&mac, piece->tag);
}
