/* aes FORM KEY NONCE FIRST: prints one batch of encrypted counter blocks. Bytes are in hex. */
#include "sym/aes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t from_hex(uint8_t *bytes, const char *hex) {
    const size_t length = strlen(hex) / 2;
    for (size_t i = 0; i < length; i++) sscanf(hex + 2 * i, "%2hhx", &bytes[i]);
    return length;
}

static int print(const uint8_t *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) printf("%02x", bytes[i]);
    return 0;
}

#define PRINT_BATCH(form, bytes)                            \
    aes_##form##_key keys[AES256_ROUNDS + 1];               \
    uint8_t out[bytes];                                     \
    aes_##form##_expand(keys, key, rounds);                 \
    aes_##form##_counters(out, keys, rounds, nonce, first); \
    return print(out, sizeof out)

static int sliced(const uint8_t *key, aes_rounds rounds, const uint8_t *nonce, uint32_t first) {
    PRINT_BATCH(sliced, AES_SLICED_BYTES);
}

#ifdef RK_USES_AES
RK_USES_AES static int hardware(const uint8_t *key, aes_rounds rounds, const uint8_t *nonce,
                                uint32_t first) {
    PRINT_BATCH(hardware, AES_HARDWARE_BYTES);
}
#endif

int main(int count, char **arguments) {
    uint8_t key[32], nonce[AES_NONCE_BYTES];
    if (count != 5) return 2;
    const aes_rounds rounds = from_hex(key, arguments[2]) == 32 ? AES256_ROUNDS : AES128_ROUNDS;
    const uint32_t first = (uint32_t)strtoul(arguments[4], NULL, 10);
    from_hex(nonce, arguments[3]);
#ifdef RK_USES_AES
    if (strcmp(arguments[1], "hardware") == 0) return hardware(key, rounds, nonce, first);
#endif
    return strcmp(arguments[1], "sliced") == 0 ? sliced(key, rounds, nonce, first) : 2;
}
