/* Noise's ENCRYPT, DECRYPT and REKEY (revision 34, section 4.2), over any cipher of sym/aead.h.
 * `counter` has its bytes in the order that the cipher sends them. */
#ifndef RK_NOISE_CIPHER_H
#define RK_NOISE_CIPHER_H

#include "../sym/aead.h"
#include "noise_facts.h"

RK_INLINE uint64_t noise_counter(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

/* The nonce is four zero bytes and the counter. */
RK_INLINE void noise_begin(aead_state *state, const uint8_t *key, uint64_t counter) {
    uint8_t nonce[AEAD_NONCE_BYTES] = {0};
    store_u64(nonce + 4, counter);
    aead_start(state, key, NOISE_BLOCK_BYTES, nonce);
}

RK_INLINE int32_t noise_seal(aead_cipher *cipher, uint64_t counter, size_t length,
                             const uint8_t *key, const uint8_t *associated,
                             size_t associated_length, uint8_t *message, const uint8_t *plaintext,
                             rk_cpu cpu) {
    aead_state state;
    noise_begin(&state, key, counter);
    aead_seal(cipher, &state, message, plaintext, length, associated, associated_length, cpu);
    return NOISE_OK;
}

RK_INLINE int32_t noise_open(aead_cipher *cipher, uint64_t counter, size_t length,
                             const uint8_t *key, const uint8_t *associated,
                             size_t associated_length, uint8_t *plaintext, const uint8_t *message,
                             rk_cpu cpu) {
    aead_state state;
    noise_begin(&state, key, counter);
    return aead_open(cipher, &state, plaintext, message, length, associated, associated_length, cpu)
               ? NOISE_OK
               : NOISE_BAD_TAG;
}

/* The next key is zeros, encrypted under the one counter that no message has. */
RK_INLINE int32_t noise_rekey(aead_cipher *cipher, uint8_t *key, rk_cpu cpu) {
    aead_state state;
    noise_begin(&state, key, UINT64_MAX);
    rk_zero(key, NOISE_BLOCK_BYTES);
    aead_encrypt(cipher, &state, key, key, NOISE_BLOCK_BYTES, cpu);
    return NOISE_OK;
}

#endif
