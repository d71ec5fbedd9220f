#include "stream.h"

#include "../../sym/aes.h"

static const uint8_t NO_NONCE[AES_NONCE_BYTES];

#ifdef RK_USES_AES
RK_USES_AES static void stream_in_hardware(uint8_t *out, size_t length, const uint8_t seed[32]) {
    aes_hardware_key keys[AES256_ROUNDS + 1];
    aes_hardware_expand(keys, seed, AES256_ROUNDS);
    for (size_t at = 0; at < length; at += AES_HARDWARE_BYTES) {
        const uint32_t first = (uint32_t)(at / AES_BLOCK_BYTES);
        aes_hardware_counters(out + at, keys, AES256_ROUNDS, NO_NONCE, first);
    }
}
#endif

void nttru_stream(uint8_t *out, size_t length, const uint8_t seed[32], RK_UNUSED rk_cpu cpu) {
#ifdef RK_USES_AES
    if (cpu_has(cpu, CPU_AES)) {
        stream_in_hardware(out, length, seed);
        return;
    }
#endif
    aes_sliced_key keys[AES256_ROUNDS + 1];
    aes_sliced_expand(keys, seed, AES256_ROUNDS);
    for (size_t at = 0; at < length; at += AES_SLICED_BYTES) {
        /* A last batch that would run over starts earlier, and writes some bytes again. */
        if (AES_SLICED_BYTES > 128 && length - at < AES_SLICED_BYTES)
            at = length - AES_SLICED_BYTES;
        const uint32_t first = (uint32_t)(at / AES_BLOCK_BYTES);
        aes_sliced_counters(out + at, keys, AES256_ROUNDS, NO_NONCE, first);
    }
}
