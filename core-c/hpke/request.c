/* The keys of a request and of its response (RFC 9458, sections 4.3 and 4.4). */
#include "../sym/aead.h"
#include "hpke.h"

int32_t rk_hpke_request_keys(uint32_t kem, uint32_t kdf, uint32_t aead, uint32_t label_bytes,
                             uint8_t *secrets, const uint8_t *shared_secret, const uint8_t *info,
                             rk_cpu cpu) {
    const size_t key_bytes = HPKE_KEY_BYTES(aead), exporter_at = key_bytes + HPKE_NONCE_BYTES;
    const hpke_setup setup = {.kem = kem,
                              .kdf = kdf,
                              .aead = aead,
                              .key_bytes = key_bytes,
                              .nonce_bytes = HPKE_NONCE_BYTES,
                              .shared_secret = {shared_secret, HPKE_SHARED_SECRET_BYTES},
                              .info = {info, label_bytes + HPKE_AFTER_LABEL_BYTES},
                              .cpu = cpu};
    uint8_t derived[AEAD_MAX_KEY_BYTES + HPKE_NONCE_BYTES + HPKE_EXPORTER_BYTES];
    if (!hpke_schedule(derived, &setup, true)) return HPKE_FAILED;

    /* Export(label || " response", Nk). No key is longer than a digest, so this is the first block
     * of LabeledExpand, which replaces the exporter secret. */
    uint8_t prefix[2 + HPKE_SUITE_BYTES] = {0, (uint8_t)key_bytes};
    hpke_suite(prefix + 2, &setup);
    hmac_key exporter;
    sha2_state state;
    hmac_set_key(&exporter, hpke_hashes[kdf], derived + exporter_at, HPKE_KDF_BYTES(kdf), cpu);
    hmac_start(&state, &exporter);
    sha2_absorb(&state, prefix, sizeof prefix);
    sha2_absorb(&state, LABEL("sec"));
    sha2_absorb(&state, info, label_bytes);
    sha2_absorb(&state, LABEL(" response\1"));
    hmac_finish(&state, &exporter, derived + exporter_at);
    rk_copy(secrets, derived, exporter_at + key_bytes);
    return HPKE_OK;
}

int32_t rk_hpke_response_keys(uint32_t kdf, uint32_t aead, uint32_t enc_bytes, uint8_t *secrets,
                              const uint8_t *response_secret, const uint8_t *enc,
                              const uint8_t *response_nonce, rk_cpu cpu) {
    const sha2_function *hash = hpke_hashes[kdf];
    const size_t key_bytes = HPKE_KEY_BYTES(aead);
    /* The salt is enc || response_nonce. That is longer than a block, so HMAC uses its hash. */
    uint8_t salt[SHA2_MAX_BYTES];
    sha2_state state;
    sha2_start(&state, hash, cpu);
    sha2_absorb(&state, enc, enc_bytes);
    sha2_absorb(&state, response_nonce, key_bytes);
    sha2_finish(&state, salt);

    hmac_key prk;
    hkdf_extract(&prk, hash, salt, hash->digest_bytes, response_secret, key_bytes, cpu);
    hkdf_expand(&prk, secrets, key_bytes, LABEL("key"));
    hkdf_expand(&prk, secrets + key_bytes, HPKE_NONCE_BYTES, LABEL("nonce"));
    rk_copy(secrets + key_bytes + HPKE_NONCE_BYTES, response_nonce, key_bytes);
    return HPKE_OK;
}
