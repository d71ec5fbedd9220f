#include "sample.h"

#include "../../sym/keccak.h"
#include "../../vec/hold.h"
#include "chacha20.h"
#include "codec.h"

enum { BLOCKS = NEWHOPE_N / CHACHA_WORDS };

void newhope_sample_uniform(newhope_poly *a_hat, const uint8_t seed[NEWHOPE_SEED_BYTES]) {
    enum { BLOCK_WORDS = SHAKE128_RATE / 2, LIMIT = 5 * NEWHOPE_Q };
    typedef uint16_t __attribute__((may_alias)) word;
    uint64_t state[25] = {0};
    const word *words = (const word *)state;
    size_t count = 0;
    rk_copy(state, seed, NEWHOPE_SEED_BYTES);
    state[NEWHOPE_SEED_BYTES / 8] = SHAKE_SUFFIX;
    state[SHAKE128_RATE / 8 - 1] = 1ull << 63;

    /* One word in 16 is skipped, too often to predict: a skipped word is stored and overwritten. */
    while (count < NEWHOPE_N) {
        keccak_permute(state);
        size_t i = 0;
        for (; i < BLOCK_WORDS && count + 4 <= NEWHOPE_N; i += 4) {
            RK_UNROLL
            for (size_t j = 0; j < 4; j++) {
                const int32_t candidate = words[i + j];
                a_hat->at[count] = candidate;
                count += (uint32_t)(candidate - LIMIT) >> 31;
            }
        }
        for (; i < BLOCK_WORDS && count < NEWHOPE_N; i++)
            if (words[i] < LIMIT) a_hat->at[count++] = words[i];
    }
}

typedef struct {
    v16 bits, pairs, nibbles, bytes, signs;
} weighing;

/* The number of ones in the low half of each word, less the number in its high half. */
RK_INLINE v32 binomial(v32 word, const weighing *k) {
    v16 x = v32_as_v16(word);
    x = v16_sub_wrap(x, v16_and(v16_shr_unsigned(x, 1), k->bits));
    x = v16_add_wrap(v16_and(x, k->pairs), v16_and(v16_shr_unsigned(x, 2), k->pairs));
    x = v16_and(v16_add_wrap(x, v16_shr_unsigned(x, 4)), k->nibbles);
    return v16_dot(v16_shr_unsigned(v16_mul_wrap(x, k->bytes), 8), k->signs);
}

/* The numbers below 64, in the order that reverses their six bits. */
#define REVERSED_2(n) n, n + 32, n + 16, n + 48
#define REVERSED_4(n) REVERSED_2(n), REVERSED_2(n + 8), REVERSED_2(n + 4), REVERSED_2(n + 12)
static const int32_t reversed[BLOCKS] = {REVERSED_4(0), REVERSED_4(2), REVERSED_4(1),
                                         REVERSED_4(3)};

/* Sample 16b + w is word w of block b, and belongs at 64 * br(w) + br(b). With the counters in
 * reversed order, each vector of words is a run of coefficients: nothing is transposed. */
void newhope_sample_noise(newhope_poly *p, const uint8_t seed[NEWHOPE_SEED_BYTES], uint8_t nonce) {
    const weighing k = {v16_hold(0x5555), v16_hold(0x3333), v16_hold(0x0f0f), v16_hold(0x0101),
                        v32_as_v16(v32_hold(1 - 0x10000))};
    v32 words[CHACHA_WORDS];
    RK_NO_UNROLL
    for (size_t at = 0; at < BLOCKS; at += V32_LANES) {
        chacha20_blocks(words, seed, nonce, reversed + at);
        RK_UNROLL
        for (size_t w = 0; w < CHACHA_WORDS; w++)
            v32_store(p->at + 16 * reversed[w] + at, binomial(words[w], &k));
    }
}

/* The first 32 bytes of block 0, under the nonce whose last byte is 3. */
void newhope_sample_dither(coef16 dither[NEWHOPE_KEY_BITS],
                           const uint8_t seed[NEWHOPE_SEED_BYTES]) {
    v32 words[CHACHA_WORDS];
    uint8_t bytes[NEWHOPE_KEY_BITS / 8];
    chacha20_blocks(words, seed, 3ull << 56, reversed);
    for (size_t w = 0; w < sizeof bytes / 4; w++) store_u32(bytes + 4 * w, load_u32(&words[w]));
    newhope_unpack_bits(dither, bytes, NEWHOPE_KEY_BITS, 1);
}
