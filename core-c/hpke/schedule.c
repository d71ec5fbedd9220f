/* HPKE's key schedule: in two stages with HKDF, or in one with a sponge. */
#include "hpke.h"

enum { MAX_LABEL_BYTES = sizeof "psk_id_hash" - 1 };

RK_INLINE void store_u16_big(uint8_t bytes[2], size_t value) {
    bytes[0] = (uint8_t)(value >> 8);
    bytes[1] = (uint8_t)value;
}

RK_INLINE uint8_t mode_of(const hpke_setup *setup) { return setup->psk.length > 0; }

/* Absorbs a string after its length in two bytes. */
RK_NOINLINE static void absorb_prefixed(hpke_sponge *sponge, const uint8_t *bytes, size_t length) {
    uint8_t prefix[2];
    store_u16_big(prefix, length);
    hpke_sponge_absorb(sponge, prefix, sizeof prefix);
    hpke_sponge_absorb(sponge, bytes, length);
}

static bool one_stage(uint8_t *secrets, const hpke_setup *setup, const uint8_t *suite) {
    const size_t lengths =
        setup->shared_secret.length | setup->psk.length | setup->psk_id.length | setup->info.length;
    if (lengths > 0xffff || setup->extracted) return false;
    const size_t length = setup->key_bytes + setup->nonce_bytes + HPKE_KDF_BYTES(setup->kdf);
    uint8_t length_and_mode[3] = {[2] = mode_of(setup)};
    store_u16_big(length_and_mode, length);
    hpke_sponge sponge = {.kdf = setup->kdf};
    absorb_prefixed(&sponge, setup->psk.bytes, setup->psk.length);
    absorb_prefixed(&sponge, setup->shared_secret.bytes, setup->shared_secret.length);
    hpke_sponge_absorb(&sponge, suite, HPKE_SUITE_BYTES);
    absorb_prefixed(&sponge, LABEL("secret"));
    hpke_sponge_absorb(&sponge, length_and_mode, sizeof length_and_mode);
    absorb_prefixed(&sponge, setup->psk_id.bytes, setup->psk_id.length);
    absorb_prefixed(&sponge, setup->info.bytes, setup->info.length);
    hpke_sponge_squeeze(&sponge, secrets, length);
    return true;
}

/* What the derivations of the two-stage schedule share. */
typedef struct {
    const uint8_t *suite;
    hmac_key key; /* the salt of an extraction, or the key of an expansion */
    uint8_t context[1 + 2 * SHA2_MAX_BYTES];
} derivation;

/* LabeledExtract. If `extracted`, then `ikm` is already the result, and is only copied. Returns
 * false if such a result has the wrong length. */
RK_NOINLINE static bool labeled_extract(uint8_t *out, const derivation *d, const uint8_t *label,
                                        size_t label_length, const hpke_string *ikm,
                                        bool extracted) {
    if (extracted) {
        if (ikm->length != d->key.function->digest_bytes) return false;
        rk_copy(out, ikm->bytes, ikm->length);
        return true;
    }
    sha2_state state;
    hmac_start(&state, &d->key);
    sha2_absorb(&state, d->suite, HPKE_SUITE_BYTES);
    sha2_absorb(&state, label, label_length);
    sha2_absorb(&state, ikm->bytes, ikm->length);
    hmac_finish(&state, &d->key, out);
    return true;
}

RK_NOINLINE static void labeled_expand(uint8_t *out, size_t length, const derivation *d,
                                       const uint8_t *label, size_t label_length) {
    uint8_t info[2 + HPKE_SUITE_BYTES + MAX_LABEL_BYTES + sizeof d->context];
    const size_t label_at = 2 + HPKE_SUITE_BYTES, context_at = label_at + label_length;
    const size_t context_bytes = 1 + 2 * d->key.function->digest_bytes;
    store_u16_big(info, length);
    rk_copy(info + 2, d->suite, HPKE_SUITE_BYTES);
    rk_copy(info + label_at, label, label_length);
    rk_copy(info + context_at, d->context, context_bytes);
    hkdf_expand(&d->key, out, length, info, context_at + context_bytes);
}

/* As hmac_set_key with an empty key. For the default hash the result is precomputed, which saves
 * two blocks of 18: SHA-256's state after one block of 0x36 bytes, and after one of 0x5c. */
static void set_empty_salt(hmac_key *key, const sha2_function *hash, rk_cpu cpu) {
    static const sha2_chain inner = {.narrow = {0xf454dead, 0x9725214f, 0x90daf2a0, 0xdf1228ea,
                                                0x64e5750f, 0xa3924181, 0x824a932b, 0xf8e04e32}};
    static const sha2_chain outer = {.narrow = {0xd385480f, 0x7abb6477, 0x37c9c538, 0x5dd82467,
                                                0x8e043a72, 0x753434b0, 0xdeb82818, 0x361d45a6}};
    if (hash == &sha256_function)
        *key = (hmac_key){inner, outer, hash, cpu};
    else
        hmac_set_key(key, hash, NULL, 0, cpu);
}

static bool two_stages(uint8_t *secrets, const hpke_setup *setup, const uint8_t *suite,
                       bool exports) {
    const sha2_function *hash = hpke_hashes[setup->kdf];
    const size_t size = hash->digest_bytes;
    uint8_t secret[SHA2_MAX_BYTES];
    derivation d;
    d.suite = suite;
    d.context[0] = mode_of(setup);
    set_empty_salt(&d.key, hash, setup->cpu);
    if (!labeled_extract(d.context + 1, &d, LABEL("psk_id_hash"), &setup->psk_id,
                         setup->extracted & HPKE_EXTRACTED_PSK_ID) ||
        !labeled_extract(d.context + 1 + size, &d, LABEL("info_hash"), &setup->info,
                         setup->extracted & HPKE_EXTRACTED_INFO))
        return false;
    hmac_set_key(&d.key, hash, setup->shared_secret.bytes, setup->shared_secret.length, setup->cpu);
    if (!labeled_extract(secret, &d, LABEL("secret"), &setup->psk,
                         setup->extracted & HPKE_EXTRACTED_PSK))
        return false;

    hmac_set_key(&d.key, hash, secret, size, setup->cpu);
    uint8_t *nonce = secrets + setup->key_bytes, *exporter = nonce + setup->nonce_bytes;
    labeled_expand(secrets, setup->key_bytes, &d, LABEL("key"));
    labeled_expand(nonce, setup->nonce_bytes, &d, LABEL("base_nonce"));
    if (exports) labeled_expand(exporter, size, &d, LABEL("exp"));
    return true;
}

RK_NOINLINE void hpke_suite(uint8_t suite[HPKE_SUITE_BYTES], const hpke_setup *setup) {
    rk_copy(suite, LABEL("HPKE-v1HPKE"));
    store_u16_big(suite + HPKE_SUITE_BYTES - 6, setup->kem);
    store_u16_big(suite + HPKE_SUITE_BYTES - 4, HPKE_KDF_ID(setup->kdf));
    store_u16_big(suite + HPKE_SUITE_BYTES - 2, setup->aead);
}

RK_NOINLINE bool hpke_schedule(uint8_t *secrets, const hpke_setup *setup, bool exports) {
    uint8_t suite[HPKE_SUITE_BYTES];
    hpke_suite(suite, setup);
    return setup->kdf >= HPKE_SHAKE128 ? one_stage(secrets, setup, suite)
                                       : two_stages(secrets, setup, suite, exports);
}

int32_t rk_hpke_schedule(uint32_t kem, uint32_t kdf, uint32_t aead, uint32_t key_bytes,
                         uint32_t nonce_bytes, uint32_t extracted, uint8_t *secrets,
                         const uint8_t *shared_secret, size_t shared_secret_length,
                         const uint8_t *psk, size_t psk_length, const uint8_t *psk_id,
                         size_t psk_id_length, const uint8_t *info, size_t info_length,
                         rk_cpu cpu) {
    const hpke_setup setup = {kem,
                              kdf,
                              aead,
                              extracted,
                              key_bytes,
                              nonce_bytes,
                              {shared_secret, shared_secret_length},
                              {psk, psk_length},
                              {psk_id, psk_id_length},
                              {info, info_length},
                              cpu};
    rk_zero(secrets + key_bytes + nonce_bytes, HPKE_EXPORTER_BYTES);
    return hpke_schedule(secrets, &setup, true) ? HPKE_OK : HPKE_FAILED;
}
