/* The transcript hash and key schedule of Noise (revision 34, section 5.2), with SHA-256. */
#include "../sym/hmac.h"
#include "noise_ops.h"

typedef struct {
    uint8_t h[NOISE_BLOCK_BYTES];  /* the hash of all that was sent */
    uint8_t ck[NOISE_BLOCK_BYTES]; /* the chaining key */
    uint8_t k[NOISE_BLOCK_BYTES];  /* the cipher's key, or zeros until there is one */
} symmetric_state;

_Static_assert(sizeof(symmetric_state) == NOISE_SYMMETRIC_BYTES &&
                   offsetof(symmetric_state, h) == NOISE_HASH_AT &&
                   offsetof(symmetric_state, ck) == NOISE_CHAINING_KEY_AT &&
                   offsetof(symmetric_state, k) == NOISE_KEY_AT,
               "the table gives the state's layout");

/* MixHash: h = SHA-256(h || bytes). */
RK_NOINLINE static void mix_hash(symmetric_state *state, const uint8_t *bytes, size_t length,
                                 rk_cpu cpu) {
    sha2_state hash;
    sha2_start(&hash, &sha256_function, cpu);
    sha2_absorb(&hash, state->h, sizeof state->h);
    sha2_absorb(&hash, bytes, length);
    sha2_finish(&hash, state->h);
}

/* MixKey, or with `also_hash` MixKeyAndHash. HKDF, salted with ck, gives the next ck first and the
 * next k last. MixKeyAndHash draws a third block between them, for the hash. */
RK_INLINE void mix_key(symmetric_state *state, const uint8_t *secret, size_t length, bool also_hash,
                       rk_cpu cpu) {
    uint8_t blocks[3][NOISE_BLOCK_BYTES];
    const size_t count = also_hash ? 3 : 2;
    hmac_key prk;
    hkdf_extract(&prk, &sha256_function, state->ck, sizeof state->ck, secret, length, cpu);
    hkdf_expand(&prk, (uint8_t *)blocks, count * NOISE_BLOCK_BYTES, NULL, 0);
    rk_copy(state->ck, blocks[0], NOISE_BLOCK_BYTES);
    if (also_hash) mix_hash(state, blocks[1], NOISE_BLOCK_BYTES, cpu);
    rk_copy(state->k, blocks[count - 1], NOISE_BLOCK_BYTES);
}

/* Each of the two public keys is empty unless both sides know it beforehand. */
int32_t rk_noise_start(uint8_t *symmetric, const uint8_t *name, size_t name_length,
                       const uint8_t *prologue, size_t prologue_length,
                       const uint8_t *initiator_key, size_t initiator_key_length,
                       const uint8_t *responder_key, size_t responder_key_length, rk_cpu cpu) {
    symmetric_state *state = (symmetric_state *)symmetric;
    rk_zero(state, sizeof *state);
    if (name_length > sizeof state->h)
        sha256(state->h, name, name_length, cpu);
    else
        rk_copy(state->h, name, name_length);
    rk_copy(state->ck, state->h, sizeof state->ck);
    mix_hash(state, prologue, prologue_length, cpu);
    if (initiator_key_length) mix_hash(state, initiator_key, initiator_key_length, cpu);
    if (responder_key_length) mix_hash(state, responder_key, responder_key_length, cpu);
    return NOISE_OK;
}

/* Each step but Split takes in a field as it was sent, and then a KEM's secret if it has one.
 * Split derives what MixKey would from an empty secret. So the initiator's sending key replaces ck,
 * and the responder's replaces k. */
int32_t rk_noise_step(uint32_t step, uint8_t *symmetric, const uint8_t *field, size_t field_length,
                      const uint8_t *shared_secret, size_t shared_secret_length, rk_cpu cpu) {
    symmetric_state *state = (symmetric_state *)symmetric;
    if (step != STEP_SPLIT) mix_hash(state, field, field_length, cpu);
    if (step != STEP_MIX_HASH)
        mix_key(state, shared_secret, shared_secret_length, step == STEP_MIX_KEY_AND_HASH, cpu);
    return NOISE_OK;
}
