/* Noise's AESGCM, whose counter is big-endian. */
#include "../sym/aes_gcm.h"
#include "cipher.h"
#include "noiseaes_ops.h"

int32_t rk_noise_aes_seal(uint32_t high, uint32_t low, uint32_t length, const uint8_t *key,
                          const uint8_t *associated, size_t associated_length, uint8_t *message,
                          const uint8_t *plaintext, rk_cpu cpu) {
    return noise_seal(aes256_gcm, __builtin_bswap64(noise_counter(high, low)), length, key,
                      associated, associated_length, message, plaintext, cpu);
}

int32_t rk_noise_aes_open(uint32_t high, uint32_t low, uint32_t length, const uint8_t *key,
                          const uint8_t *associated, size_t associated_length, uint8_t *plaintext,
                          const uint8_t *message, rk_cpu cpu) {
    return noise_open(aes256_gcm, __builtin_bswap64(noise_counter(high, low)), length, key,
                      associated, associated_length, plaintext, message, cpu);
}

int32_t rk_noise_aes_rekey(uint8_t *key, rk_cpu cpu) { return noise_rekey(aes256_gcm, key, cpu); }
