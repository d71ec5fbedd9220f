/* Noise's ENCRYPT and DECRYPT (revision 34, section 4.2), over any cipher of sym/aead.h. */
#ifndef RK_NOISE_CIPHER_H
#define RK_NOISE_CIPHER_H

#include "../sym/aead.h"
#include "noise_facts.h"

RK_INLINE uint64_t noise_counter(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

/* The nonce is four zero bytes, and `counter` as it lies in memory. */
RK_INLINE int32_t noise_cipher(aead_cipher *cipher, bool opening, uint64_t counter, size_t length,
                               const uint8_t *key, const uint8_t *associated,
                               size_t associated_length, uint8_t *result, const uint8_t *given,
                               rk_cpu cpu) {
    uint8_t nonce[AEAD_NONCE_BYTES] = {0};
    store_u64(nonce + 4, counter);
    aead_state state;
    aead_start(&state, key, NOISE_BLOCK_BYTES, nonce);
    if (!opening)
        aead_seal(cipher, &state, result, given, length, associated, associated_length, cpu);
    else if (!aead_open(cipher, &state, result, given, length, associated, associated_length, cpu))
        return NOISE_BAD_TAG;
    return NOISE_OK;
}

#endif
