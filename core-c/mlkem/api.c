/* ML-KEM's entries in the operation table, and its expanded private key format. */
#include "../ct.h"
#include "mlkem.h"
#include "mlkem_ops.h"
#include "poly.h"

/* Statuses, as ts/kem/mlkem.ts explains them. */
enum { OK, UNREDUCED_PUBLIC_KEY, WRONG_HASH, INCONSISTENT };

int32_t rk_mlkem_generate(uint32_t k, uint8_t *public_state, uint8_t *private_state,
                          const uint8_t *seed) {
    mlkem_generate(k, public_state, private_state, seed);
    return OK;
}

int32_t rk_mlkem_import_public(uint32_t k, uint8_t *public_state, const uint8_t *public_key) {
    return mlkem_import_public(k, public_state, public_key) ? OK : UNREDUCED_PUBLIC_KEY;
}

int32_t rk_mlkem_encapsulate(uint32_t k, uint8_t *ciphertext, uint8_t *shared_secret,
                             const uint8_t *public_state, const uint8_t *m) {
    mlkem_encapsulate(k, ciphertext, shared_secret, public_state, m);
    return OK;
}

int32_t rk_mlkem_encapsulate_to(uint32_t k, uint8_t *ciphertext, uint8_t *shared_secret,
                                const uint8_t *public_key, const uint8_t *m,
                                uint8_t *public_state) {
    return mlkem_encapsulate_to(k, ciphertext, shared_secret, public_state, public_key, m)
               ? OK
               : UNREDUCED_PUBLIC_KEY;
}

int32_t rk_mlkem_decapsulate(uint32_t k, uint8_t *shared_secret, const uint8_t *public_state,
                             const uint8_t *private_state, const uint8_t *ciphertext) {
    mlkem_decapsulate(k, shared_secret, public_state, private_state, ciphertext);
    return OK;
}

/* The hash check of section 7.3 says nothing about s, so a round trip follows it. */
int32_t rk_mlkem_import_expanded(uint32_t k, uint8_t *public_state, uint8_t *private_state,
                                 const uint8_t *s_bytes, const uint8_t *key_and_hash,
                                 const uint8_t *z) {
    const size_t hash_at = MLKEM_PUBLIC_KEY_BYTES(k);
    if (!mlkem_import_public(k, public_state, key_and_hash)) return UNREDUCED_PUBLIC_KEY;
    if (ct_mask_differ(public_state + hash_at, key_and_hash + hash_at, 32)) return WRONG_HASH;

    uint8_t bytes[MLKEM_CIPHERTEXT_BYTES(MLKEM_MAX_K)], sent[32], received[32];
    _Static_assert(sizeof bytes >= 384 * MLKEM_MAX_K + MLKEM_PACK_SLACK, "room to decode s");
    mlkem_poly *s = (mlkem_poly *)(private_state + 64);
    uint64_t wrong = 0;
    rk_zero(private_state, 32);
    rk_copy(private_state + 32, z, 32);
    rk_copy(bytes, s_bytes, 384 * k);
    for (size_t i = 0; i < k; i++) {
        wrong |= mlkem_decode(&s[i], bytes + 384 * i);
        mlkem_reduce(&s[i]);
    }

    mlkem_encapsulate(k, bytes, sent, public_state, public_state + hash_at);
    mlkem_decapsulate(k, received, public_state, private_state, bytes);
    wrong = (ct_mask_nonzero(wrong) | ct_mask_differ(sent, received, 32)) & 1;
    ct_declassify(PUBLIC_INPUT_VALID, &wrong, sizeof wrong);
    if (!wrong) return OK;
    rk_zero(private_state, MLKEM_PRIVATE_STATE_BYTES(k));
    return INCONSISTENT;
}

int32_t rk_mlkem_export_expanded(uint32_t k, uint8_t *expanded, const uint8_t *public_state,
                                 const uint8_t *private_state) {
    const mlkem_poly *s = (const mlkem_poly *)(private_state + 64);
    const size_t key_and_hash = MLKEM_PUBLIC_KEY_BYTES(k) + 32;
    for (size_t i = 0; i < k; i++) mlkem_encode(expanded + 384 * i, &s[i]);
    rk_copy(expanded + 384 * k, public_state, key_and_hash);
    rk_copy(expanded + 384 * k + key_and_hash, private_state + 32, 32);
    return OK;
}
