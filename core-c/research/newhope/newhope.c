/* NewHope (Alkim, Ducas, Pöppelmann and Schwabe, USENIX Security 2016), as its authors' final
 * software has it. Message A is b_hat and the seed; message B is u_hat and the hints. A private
 * state is 3 * s_hat, as the K-RED transform leaves it, in 16-bit words. */
#include "../../ct.h"
#include "../../sym/keccak.h"
#include "codec.h"
#include "kred1024.h"
#include "research_ops.h"
#include "sample.h"

/* TypeScript allocates by the facts in ops/research.mjs. */
_Static_assert(NEWHOPE_MESSAGE_A_BYTES == NEWHOPE_POLY_BYTES + NEWHOPE_SEED_BYTES, "message A");
_Static_assert(NEWHOPE_MESSAGE_B_BYTES == NEWHOPE_POLY_BYTES + NEWHOPE_HINT_BYTES, "message B");
_Static_assert(NEWHOPE_PRIVATE_STATE_BYTES == NEWHOPE_N * sizeof(int16_t), "private state");
_Static_assert(NEWHOPE_COINS_BYTES == 2 * NEWHOPE_SEED_BYTES, "coins");
_Static_assert(NEWHOPE_NOISE_SEED_BYTES == NEWHOPE_SEED_BYTES, "noise seed");
_Static_assert(RESEARCH_SECRET_BYTES == 32, "the secret is a SHA3-256 digest");

enum { SECRET_NONCE, ERROR_NONCE, SECOND_ERROR_NONCE };

/* The state of one party. The polynomials are reused, since all of it has to be wiped. */
typedef struct {
    newhope_poly s, x, y;
    newhope_fields fields;
    uint8_t noise_seed[NEWHOPE_SEED_BYTES];
} party;

/* Draws s and e, leaves 3 * s_hat in p->s, and starts a message with a_hat * s_hat + e_hat. For a
 * reply, it also leaves the second error in p->x: noise costs less when it is sampled together with
 * a_hat. */
RK_NOINLINE static void send_public_value(party *p, uint8_t *message, const uint8_t *seed,
                                          bool reply) {
    newhope_uniform a_hat;
    newhope_uniform_start(&a_hat, &p->fields, seed);
    newhope_sample_noise(&p->x, p->noise_seed, SECRET_NONCE, &a_hat);
    kred1024_forward(p->s.at, p->x.at);
    newhope_sample_noise(&p->x, p->noise_seed, ERROR_NONCE, &a_hat);
    kred1024_forward(p->y.at, p->x.at);
    if (reply) newhope_sample_noise(&p->x, p->noise_seed, SECOND_ERROR_NONCE, &a_hat);
    newhope_uniform_finish(&a_hat);
    newhope_public_value(&p->fields, &p->s, &p->y);
    newhope_pack(message, &p->fields);
}

/* Leaves the peer's value times s in p->y, and overwrites p->s. */
RK_NOINLINE static void receive_public_value(party *p, const uint8_t *message) {
    newhope_unpack(&p->fields, message);
    newhope_shared_value(&p->y, &p->fields, &p->s);
}

/* Reconciles p->y with the packed hints, and hashes the result. */
RK_NOINLINE static void derive_secret(party *p, uint8_t secret[32], const uint8_t *hints) {
    coef16 bits[NEWHOPE_KEY_BITS];
    uint8_t raw[NEWHOPE_KEY_BITS / 8];
    newhope_unpack_bits(p->fields.at, hints, NEWHOPE_N, 2);
    newhope_rec(bits, &p->y, &p->fields);
    newhope_pack_bits(raw, bits, NEWHOPE_KEY_BITS, 1);
    sha3_256(secret, raw, sizeof raw, CPU_PLAIN);
}

int32_t rk_newhope_generate(uint8_t *public_key, uint8_t *private_state, const uint8_t *coins) {
    party alice;
    uint8_t seed[NEWHOPE_SEED_BYTES];
    /* The hash keeps the output of the system's generator off the wire. */
    sha3_256(seed, coins, NEWHOPE_SEED_BYTES, CPU_PLAIN);
    ct_declassify(PUBLIC_NEWHOPE_SEED, seed, sizeof seed);
    rk_copy(alice.noise_seed, coins + NEWHOPE_SEED_BYTES, NEWHOPE_SEED_BYTES);
    send_public_value(&alice, public_key, seed, false);
    rk_copy(public_key + NEWHOPE_POLY_BYTES, seed, sizeof seed);
    RK_NO_UNROLL
    for (size_t i = 0; i < NEWHOPE_N; i += V16_LANES) {
        const coef32 *s = alice.s.at + i;
        v16_store((coef16 *)private_state + i, v16_narrow(v32_load(s), v32_load(s + V32_LANES)));
    }
    return 0;
}

int32_t rk_newhope_encapsulate(uint8_t *ciphertext, uint8_t *shared_secret,
                               const uint8_t *public_key, const uint8_t *noise_seed) {
    party bob;
    coef16 dither[NEWHOPE_KEY_BITS];
    uint8_t *hints = ciphertext + NEWHOPE_POLY_BYTES;
    rk_copy(bob.noise_seed, noise_seed, NEWHOPE_SEED_BYTES);
    send_public_value(&bob, ciphertext, public_key + NEWHOPE_POLY_BYTES, true);
    receive_public_value(&bob, public_key);

    /* The second error alone takes its samples in the order of the stream. */
    kred1024_reverse(bob.s.at, bob.x.at);
    newhope_add_noise(&bob.y, &bob.s);

    newhope_sample_dither(dither, bob.noise_seed);
    newhope_help_rec(&bob.fields, &bob.y, dither);
    newhope_pack_bits(hints, bob.fields.at, NEWHOPE_N, 2);
    derive_secret(&bob, shared_secret, hints);
    return 0;
}

int32_t rk_newhope_decapsulate(uint8_t *shared_secret, const uint8_t *private_state,
                               const uint8_t *ciphertext) {
    party alice;
    RK_NO_UNROLL
    for (size_t i = 0; i < NEWHOPE_N; i += V32_LANES)
        v32_store(alice.s.at + i, v32_load_widen((const coef16 *)private_state + i));
    receive_public_value(&alice, ciphertext);
    derive_secret(&alice, shared_secret, ciphertext + NEWHOPE_POLY_BYTES);
    return 0;
}
