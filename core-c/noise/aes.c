/* Noise's AESGCM, whose counter is big-endian. */
#include "../sym/aes_gcm.h"
#include "cipher.h"
#include "noiseaes_ops.h"

int32_t rk_noise_aes(uint32_t opening, uint32_t high, uint32_t low, uint32_t length,
                     const uint8_t *key, const uint8_t *associated, size_t associated_length,
                     uint8_t *result, const uint8_t *given, rk_cpu cpu) {
    return noise_cipher(aes256_gcm, opening, __builtin_bswap64(noise_counter(high, low)), length,
                        key, associated, associated_length, result, given, cpu);
}
