#define VEC_PREFER_SCALAR
#include "chacha20_poly1305.h"

#include "chacha20.h"
#include "poly1305.h"

enum { BATCH_BYTES = CHACHA_BATCH_BYTES };

/* The counters first, before + 1, before + 2, and so on. */
RK_INLINE v32 counters_of(uint32_t first, uint32_t before) {
    static const int32_t index[8] = {0, 1, 2, 3, 4, 5, 6, 7}, only_first[8] = {-1};
    const v32 counters = v32_add_wrap(v32_splat((int32_t)before), v32_load_bytes(index));
    return v32_xor(counters,
                   v32_and(v32_splat((int32_t)(first ^ before)), v32_load_bytes(only_first)));
}

/* The places among the rounds at which a Poly1305 step may go: one or two in each round. */
enum {
    PLACES_IN_ROUND = V32_LANES > 4 ? 2 : 1,
    PLACES = 2 * CHACHA_DOUBLE_ROUNDS * PLACES_IN_ROUND,
};

_Static_assert(PLACES *AEAD_BLOCK_BYTES >= BATCH_BYTES, "each block of a batch has a place");

/* Hashes the ciphertext in `batch` from `at` to its end, and replaces it with the key stream for
 * `input`. The scalar steps are spread evenly among the vector rounds, so that the processor runs
 * both at once. */
RK_NOINLINE static void next_batch(uint8_t batch[BATCH_BYTES], size_t at,
                                   const v32 input[CHACHA_WORDS], poly1305 *mac) {
    const chacha_rotations rotations = chacha_load_rotations();
    const poly1305_factor r = mac->r;
    poly1305_sum h = mac->h;
    v32 x[CHACHA_WORDS];
    RK_UNROLL
    for (int i = 0; i < CHACHA_WORDS; i++) x[i] = input[i];
    RK_NO_UNROLL
    for (size_t round = 0; round < CHACHA_DOUBLE_ROUNDS; round++) {
        RK_UNROLL
        for (int i = 0; i < 4; i++) {
            const int skew = i / 2, half = i % 2;
            chacha_half_round(x, skew, half, &rotations);
            if (half >= PLACES_IN_ROUND) continue;
            const size_t places_passed = (2 * round + skew) * PLACES_IN_ROUND + half + 1;
            if (at * PLACES >= places_passed * BATCH_BYTES) continue;
            poly1305_step(&h, &r, batch + at);
            at += AEAD_BLOCK_BYTES;
        }
    }
    mac->h = h;
    RK_UNROLL
    for (int i = 0; i < CHACHA_WORDS; i++) x[i] = v32_add_wrap(x[i], input[i]);
    chacha_store_blocks(batch, x);
}

/* Encrypts or decrypts the text, given the first batch of the key stream. Each batch is hashed
 * while the next is made. */
RK_INLINE void mix_text(const aead_piece *piece, uint8_t batch[BATCH_BYTES], uint32_t counter,
                        v32 input[CHACHA_WORDS], poly1305 *mac) {
    for (size_t done = 0, start = CHACHA_BLOCK_BYTES;; start = 0) {
        const size_t length = aead_least(piece->length - done, BATCH_BYTES - start);
        aead_mix(piece->out + done, piece->in + done, batch + start, length, piece->decrypt);
        done += length;
        if (done == piece->length) {
            poly1305_absorb(mac, batch + start, length);
            return;
        }
        counter += V32_LANES;
        input[CHACHA_COUNTER_WORD] = counters_of(counter, counter);
        next_batch(batch, start, input, mac);
    }
}

void chacha20_poly1305(aead_state *state, const aead_piece *piece, rk_cpu cpu) {
    (void)cpu;
    /* Text starts at block 1. Block 0 is Poly1305's key, and takes the first lane of the first
     * batch, in place of the block before this piece. */
    const uint32_t counter = (uint32_t)(aead_count(state, piece) / CHACHA_BLOCK_BYTES);
    RK_ALIGNED uint8_t batch[BATCH_BYTES];
    v32 input[CHACHA_WORDS];
    poly1305 mac = {0};
    chacha_input(input, state->key, state->nonce);
    input[CHACHA_COUNTER_WORD] = counters_of(0, counter);
    next_batch(batch, BATCH_BYTES, input, &mac);
    poly1305_start(&mac, batch, state->sum);

    poly1305_absorb(&mac, piece->associated, piece->associated_length);
    if (piece->length) mix_text(piece, batch, counter, input, &mac);
    if (piece->tag) {
        store_u64(batch, load_u64(state->associated_bytes));
        store_u64(batch + 8, load_u64(state->text_bytes));
        poly1305_absorb(&mac, batch, AEAD_BLOCK_BYTES);
    }
    poly1305_save(&mac, state->sum);
    if (piece->tag) poly1305_tag(&mac, state->sum, piece->tag);
}
