#include "sample.h"

#include "../../sym/keccak.h"
#include "../../vec/hold.h"
#include "chacha20.h"
#include "codec.h"

enum { BLOCKS = NEWHOPE_N / CHACHA_WORDS };

enum { BLOCK_WORDS = SHAKE128_RATE / 2, LIMIT = 5 * NEWHOPE_Q };

void newhope_uniform_start(newhope_uniform *u, newhope_fields *a_hat,
                           const uint8_t seed[NEWHOPE_SEED_BYTES]) {
    *u = (newhope_uniform){.a_hat = a_hat};
    rk_copy(u->shake, seed, NEWHOPE_SEED_BYTES);
    u->shake[NEWHOPE_SEED_BYTES / 8] = SHAKE_SUFFIX;
    u->shake[SHAKE128_RATE / 8 - 1] = 1ull << 63;
}

/* Appends the words of a block that are below 5q. One word in 16 is skipped, too often to predict.
 * Taking 2^15 off makes them signed, as lanes compare. */
#ifdef VEC_REGISTERS
#include "gather_table.h"

RK_NOINLINE static void keep_block(newhope_uniform *u) {
    enum { WHOLE = BLOCK_WORDS / V16_LANES * V16_LANES, TOP = LIMIT - NEWHOPE_UNIFORM_OFFSET };
    _Static_assert(BLOCK_WORDS - WHOLE == 4, "the last vector has four words of the block");
    _Static_assert(WHOLE + V16_LANES <= NEWHOPE_FIELDS_SLACK, "room for a whole block");
    static const int16_t inside[V16_LANES] = {-1, -1, -1, -1};
    const v16 sign = v16_hold(INT16_MIN), limit = v16_hold(TOP);
    const uint8_t *bytes = (const uint8_t *)u->shake;
    coef16 *out = u->a_hat->at + u->count;
    RK_NO_UNROLL
    for (size_t i = 0; i < WHOLE; i += V16_LANES)
        out = v16_append_below(out, v16_xor(v16_load_bytes(bytes + 2 * i), sign), limit, GATHER);
    const v16 last_limit = v16_xor(v16_and(v16_xor(limit, sign), v16_load_const(inside)), sign);
    out =
        v16_append_below(out, v16_xor(v16_load_bytes(bytes + 2 * WHOLE), sign), last_limit, GATHER);
    u->count = (size_t)(out - u->a_hat->at);
}
#else
RK_NOINLINE static void keep_block(newhope_uniform *u) {
    typedef uint16_t __attribute__((may_alias)) word;
    const word *words = (const word *)u->shake;
    coef16 *kept = u->a_hat->at;
    size_t count = u->count;
    for (size_t i = 0; i < BLOCK_WORDS; i++) {
        const int32_t candidate = words[i];
        kept[count] = (int16_t)(candidate - NEWHOPE_UNIFORM_OFFSET);
        count += (uint32_t)(candidate - LIMIT) >> 31;
    }
    u->count = count;
}
#endif

void newhope_uniform_finish(newhope_uniform *u) {
    while (u->count < NEWHOPE_N) {
        keccak_permute(u->shake);
        keep_block(u);
    }
}

#ifdef VEC_REGISTERS
typedef struct {
    v16 ones_in, nibbles, bytes, signs;
} weighing;

RK_INLINE weighing weighing_of(void) {
    static const uint8_t ones_in[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return (weighing){v16_load_halves(ones_in, 0), v16_hold(0x0f0f), v16_hold(0x0101),
                      v32_as_v16(v32_hold(1 - 0x10000))};
}

/* The number of ones in each byte. The table is in a register, so no address depends on x. */
RK_INLINE v16 weigh_bytes(v16 x, const weighing *k) {
    return v16_add_wrap(v16_shuffle_bytes(k->ones_in, v16_and(x, k->nibbles)),
                        v16_shuffle_bytes(k->ones_in, v16_and(v16_shr_unsigned(x, 4), k->nibbles)));
}
#else
typedef struct {
    v16 bytes, signs;
} weighing;

RK_INLINE weighing weighing_of(void) {
    return (weighing){v16_splat(0x0101), v32_as_v16(v32_splat(1 - 0x10000))};
}

RK_INLINE v16 weigh_bytes(v16 x, RK_UNUSED const weighing *k) {
    const v16 pairs = v16_splat(0x3333);
    x = v16_sub_wrap(x, v16_and(v16_shr_unsigned(x, 1), v16_splat(0x5555)));
    x = v16_add_wrap(v16_and(x, pairs), v16_and(v16_shr_unsigned(x, 2), pairs));
    return v16_and(v16_add_wrap(x, v16_shr_unsigned(x, 4)), v16_splat(0x0f0f));
}
#endif

/* The number of ones in the low half of each word, less the number in its high half. */
RK_INLINE v32 binomial(v32 word, const weighing *k) {
    const v16 weights = weigh_bytes(v32_as_v16(word), k);
    return v16_dot(v16_shr_unsigned(v16_mul_wrap(weights, k->bytes), 8), k->signs);
}

/* The numbers below 64, in the order that reverses their six bits. */
#define REVERSED_2(n) n, n + 32, n + 16, n + 48
#define REVERSED_4(n) REVERSED_2(n), REVERSED_2(n + 8), REVERSED_2(n + 4), REVERSED_2(n + 12)
static const int32_t reversed[BLOCKS] = {REVERSED_4(0), REVERSED_4(2), REVERSED_4(1),
                                         REVERSED_4(3)};

/* Sample 16b + w is word w of block b, and belongs at 64 * br(w) + br(b). With the counters in
 * reversed order, each vector of words is a run of coefficients: nothing is transposed. */
void newhope_sample_noise(newhope_poly *p, const uint8_t seed[NEWHOPE_SEED_BYTES], uint8_t nonce,
                          newhope_uniform *beside) {
    const weighing k = weighing_of();
    v32 words[CHACHA_WORDS];
    RK_NO_UNROLL
    for (size_t at = 0; at < BLOCKS; at += V32_LANES) {
        const bool squeezes = beside && beside->count < NEWHOPE_N;
        const int half = at / V32_LANES % 2;
        if (squeezes)
            chacha20_blocks_and_keccak(words, seed, nonce, reversed + at, beside->shake, half);
        else
            chacha20_blocks(words, seed, nonce, reversed + at);
        RK_UNROLL
        for (size_t w = 0; w < CHACHA_WORDS; w++)
            v32_store(p->at + 16 * reversed[w] + at, binomial(words[w], &k));
        if (squeezes && half) keep_block(beside);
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
