/* Noise's ChaChaPoly, whose counter is little-endian. */
#include "../sym/chacha20_poly1305.h"
#include "cipher.h"
#include "noise_ops.h"

int32_t rk_noise_chacha_seal(uint32_t high, uint32_t low, uint32_t length, const uint8_t *key,
                             const uint8_t *associated, size_t associated_length, uint8_t *message,
                             const uint8_t *plaintext) {
    return noise_seal(chacha20_poly1305, noise_counter(high, low), length, key, associated,
                      associated_length, message, plaintext, 0);
}

int32_t rk_noise_chacha_open(uint32_t high, uint32_t low, uint32_t length, const uint8_t *key,
                             const uint8_t *associated, size_t associated_length,
                             uint8_t *plaintext, const uint8_t *message) {
    return noise_open(chacha20_poly1305, noise_counter(high, low), length, key, associated,
                      associated_length, plaintext, message, 0);
}

int32_t rk_noise_chacha_rekey(uint8_t *key) { return noise_rekey(chacha20_poly1305, key, 0); }
