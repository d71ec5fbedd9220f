/* HPKE's messages: their nonces, and the ciphers. */
#include "../sym/aes_gcm.h"
#include "../sym/chacha20_poly1305.h"
#include "hpke.h"

_Static_assert(HPKE_NONCE_BYTES == AEAD_NONCE_BYTES && HPKE_TAG_BYTES == AEAD_TAG_BYTES &&
                   HPKE_SUM_BYTES == sizeof(aead_state){0}.sum,
               "the table has the ciphers' sizes");

static aead_cipher *const ciphers[] = {
    [HPKE_AES_128_GCM] = aes128_gcm,
    [HPKE_AES_256_GCM] = aes256_gcm,
    [HPKE_CHACHA20_POLY1305] = chacha20_poly1305,
};

/* The base nonce XOR the big-endian sequence number. */
RK_NOINLINE int32_t rk_hpke_nonce(uint32_t high, uint32_t low, uint8_t *nonce, size_t length) {
    RK_NO_UNROLL
    for (uint64_t rest = (uint64_t)high << 32 | low; rest > 0 && length > 0; rest >>= 8)
        nonce[--length] ^= (uint8_t)rest;
    return HPKE_OK;
}

/* `sum` carries the tag's state between pieces, so it may be null for a message in one piece. */
RK_NOINLINE int32_t rk_hpke_cipher(uint32_t aead, uint32_t opening, uint32_t high, uint32_t low,
                                   uint32_t aad_before, uint32_t text_before, uint32_t last,
                                   uint32_t size, uint8_t *target, const uint8_t *source,
                                   const uint8_t *aad, size_t aad_length, uint8_t *sum,
                                   const uint8_t *key, const uint8_t *base_nonce, rk_cpu cpu) {
    if (text_before % AEAD_PIECE_BYTES) return HPKE_FAILED;
    aead_state state;
    aead_start(&state, key, HPKE_KEY_BYTES(aead), base_nonce);
    rk_hpke_nonce(high, low, state.nonce, sizeof state.nonce);
    if (aad_before > 0 || text_before > 0) rk_copy(state.sum, sum, sizeof state.sum);
    store_u64(state.associated_bytes, aad_before);
    store_u64(state.text_bytes, text_before);

    uint8_t tag[AEAD_TAG_BYTES];
    const aead_piece piece = {aad, aad_length, target, source, size, opening, last ? tag : NULL};
    ciphers[aead](&state, &piece, cpu);
    if (!last) {
        rk_copy(sum, state.sum, sizeof state.sum);
    } else if (!opening) {
        rk_copy(target + size, tag, sizeof tag);
    } else if (!aead_tags_match(tag, source + size)) {
        rk_zero(target, size);
        return HPKE_FAILED;
    }
    return HPKE_OK;
}

int32_t rk_hpke_message(uint32_t kem, uint32_t kdf, uint32_t aead, uint32_t opening, uint32_t size,
                        uint8_t *target, const uint8_t *source, const uint8_t *aad,
                        size_t aad_length, const uint8_t *shared_secret,
                        size_t shared_secret_length, const uint8_t *psk, size_t psk_length,
                        const uint8_t *psk_id, size_t psk_id_length, const uint8_t *info,
                        size_t info_length, rk_cpu cpu) {
    const hpke_setup setup = {kem,
                              kdf,
                              aead,
                              0,
                              HPKE_KEY_BYTES(aead),
                              HPKE_NONCE_BYTES,
                              {shared_secret, shared_secret_length},
                              {psk, psk_length},
                              {psk_id, psk_id_length},
                              {info, info_length},
                              cpu};
    uint8_t secrets[AEAD_MAX_KEY_BYTES + HPKE_NONCE_BYTES + HPKE_EXPORTER_BYTES];
    if (!hpke_schedule(secrets, &setup, false)) return HPKE_FAILED;
    return rk_hpke_cipher(aead, opening, 0, 0, 0, 0, true, size, target, source, aad, aad_length,
                          NULL, secrets, secrets + setup.key_bytes, cpu);
}
