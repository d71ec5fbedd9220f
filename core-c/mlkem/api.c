/* ML-KEM's entries in the operation table, and its expanded private key format. */
#include "../ct.h"
#include "keys.h"
#include "mlkem.h"
#include "mlkem_ops.h"

int32_t rk_mlkem_generate(uint32_t k, uint8_t *public_state, uint8_t *private_state,
                          const uint8_t *seed, rk_cpu cpu) {
    mlkem_generate(k, public_state, private_state, seed, cpu);
    return MLKEM_OK;
}

/* A random seed is all hex digits with a chance of (22/256)^64, below 2^-226. So the result says
 * nothing about a good seed, and a bad one is refused. */
int32_t rk_mlkem_seed_is_hex(const uint8_t *seed) {
    uint32_t is_hex = 1;
    RK_NO_UNROLL
    for (size_t i = 0; i < MLKEM_SEED_BYTES; i++) {
        const uint32_t byte = seed[i], lower_case = byte | 0x20;
        is_hex &= ct_mask_within(byte, '0', '9') | ct_mask_within(lower_case, 'a', 'f');
    }
    ct_declassify(PUBLIC_INPUT_VALID, &is_hex, sizeof is_hex);
    return (int32_t)is_hex;
}

int32_t rk_mlkem_import_public(uint32_t k, uint8_t *public_state, const uint8_t *public_key,
                               rk_cpu cpu) {
    return mlkem_import_public(k, public_state, public_key, cpu) ? MLKEM_OK
                                                                 : MLKEM_UNREDUCED_PUBLIC_KEY;
}

int32_t rk_mlkem_encapsulate(uint32_t k, uint8_t *ciphertext, uint8_t *shared_secret,
                             const uint8_t *public_state, const uint8_t *m, rk_cpu cpu) {
    mlkem_encapsulate(k, ciphertext, shared_secret, public_state, m, cpu);
    return MLKEM_OK;
}

int32_t rk_mlkem_encapsulate_to(uint32_t k, uint8_t *ciphertext, uint8_t *shared_secret,
                                const uint8_t *public_key, const uint8_t *m, uint8_t *public_state,
                                rk_cpu cpu) {
    return mlkem_encapsulate_to(k, ciphertext, shared_secret, public_state, public_key, m, cpu)
               ? MLKEM_OK
               : MLKEM_UNREDUCED_PUBLIC_KEY;
}

int32_t rk_mlkem_decapsulate(uint32_t k, uint8_t *shared_secret, const uint8_t *public_state,
                             const uint8_t *private_state, const uint8_t *ciphertext, rk_cpu cpu) {
    mlkem_decapsulate(k, shared_secret, public_state, private_state, ciphertext, cpu);
    return MLKEM_OK;
}

/* The expanded private key is the encoded s_hat, ek, H(ek) and z (Algorithm 16, line 3). */
#define EXPANDED_AGREES(k)                                            \
    (MLKEM_KEY_AND_HASH_BYTES(k) == MLKEM_PUBLIC_KEY_BYTES(k) + 32 && \
     MLKEM_EXPANDED_BYTES(k) ==                                       \
         MLKEM_ENCODED_VECTOR_BYTES(k) + MLKEM_KEY_AND_HASH_BYTES(k) + MLKEM_Z_BYTES)
_Static_assert(FOR_EVERY_K(EXPANDED_AGREES) && MLKEM_Z_BYTES == sizeof((mlkem_private_key *)0)->z,
               "the parts of an expanded key");

/* The hash check of section 7.3 is all that the standard asks, and it says nothing about s. So a
 * `thorough` import also requires reduced coefficients and a round trip. Otherwise coefficients are
 * taken modulo q, as by ByteDecode_12. */
int32_t rk_mlkem_import_expanded(uint32_t k, uint32_t thorough, uint8_t *public_state,
                                 uint8_t *private_state, const uint8_t *s_bytes,
                                 const uint8_t *key_and_hash, const uint8_t *z, rk_cpu cpu) {
    const mlkem_public_key key = mlkem_public_key_in(k, public_state);
    const uint8_t *h = key.h;
    const bool reduced = mlkem_import_public(k, public_state, key_and_hash, cpu);
    if (thorough && !reduced) return MLKEM_UNREDUCED_PUBLIC_KEY;
    if (ct_mask_differ(h, key_and_hash + MLKEM_PUBLIC_KEY_BYTES(k), 32)) return MLKEM_WRONG_HASH;

    union {
        struct {
            mlkem_encoded s[MLKEM_MAX_K];
            uint8_t slack[MLKEM_PACK_SLACK];
        };
        uint8_t ciphertext[MLKEM_CIPHERTEXT_BYTES(MLKEM_MAX_K)];
    } work;
    mlkem_private_key *dk = (mlkem_private_key *)private_state;
    uint64_t wrong = 0;
    rk_zero(dk->d, sizeof dk->d);
    rk_copy(dk->z, z, sizeof dk->z);
    rk_copy(work.s, s_bytes, MLKEM_ENCODED_VECTOR_BYTES(k));
    for (size_t i = 0; i < k; i++) {
        wrong |= mlkem_decode(&dk->s_hat[i], &work.s[i]);
        mlkem_reduce(&dk->s_hat[i]);
        if (!reduced) mlkem_reduce(&key.t_hat[i]);
    }
    if (!thorough) return MLKEM_OK;

    /* The round trip may use any message, so it uses h. */
    uint8_t sent[MLKEM_SECRET_BYTES], received[MLKEM_SECRET_BYTES];
    mlkem_encapsulate(k, work.ciphertext, sent, public_state, h, cpu);
    mlkem_decapsulate(k, received, public_state, private_state, work.ciphertext, cpu);
    wrong = (ct_mask_nonzero(wrong) | ct_mask_differ(sent, received, sizeof sent)) & 1;
    ct_declassify(PUBLIC_INPUT_VALID, &wrong, sizeof wrong);
    if (!wrong) return MLKEM_OK;
    rk_zero(private_state, MLKEM_PRIVATE_STATE_BYTES(k));
    return MLKEM_INCONSISTENT;
}

int32_t rk_mlkem_export_expanded(uint32_t k, uint8_t *expanded, const uint8_t *public_state,
                                 const uint8_t *private_state) {
    const mlkem_private_key *dk = (const mlkem_private_key *)private_state;
    mlkem_encoded *s = (mlkem_encoded *)expanded;
    uint8_t *key_and_hash = (uint8_t *)(s + k), *z = key_and_hash + MLKEM_KEY_AND_HASH_BYTES(k);
    for (size_t i = 0; i < k; i++) mlkem_encode(&s[i], &dk->s_hat[i]);
    /* In a public state too, h follows ek. */
    rk_copy(key_and_hash, mlkem_public_key_in(k, public_state).ek, MLKEM_KEY_AND_HASH_BYTES(k));
    rk_copy(z, dk->z, sizeof dk->z);
    return MLKEM_OK;
}
