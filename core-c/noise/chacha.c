/* Noise's ChaChaPoly, whose counter is little-endian. */
#include "../sym/chacha20_poly1305.h"
#include "cipher.h"
#include "noise_ops.h"

int32_t rk_noise_chacha(uint32_t opening, uint32_t high, uint32_t low, uint32_t length,
                        const uint8_t *key, const uint8_t *associated, size_t associated_length,
                        uint8_t *result, const uint8_t *given) {
    return noise_cipher(chacha20_poly1305, opening, noise_counter(high, low), length, key,
                        associated, associated_length, result, given, 0);
}
