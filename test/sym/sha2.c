/* SHA-2, HMAC and HKDF on one input, for sha2.c.test.mjs, which has the same steps in node:crypto.
 */
#include "sym/hmac.h"

/* Writes four results one after another, and returns their length. `data` has `length` + 3 bytes.
 */
size_t sha2_results(uint8_t *out, uint32_t which, const uint8_t *data, size_t length, rk_cpu cpu) {
    const sha2_function *functions[] = {&sha256_function, &sha384_function, &sha512_function};
    const sha2_function *function = functions[which];
    const size_t size = function->digest_bytes;
    sha2(function, out, data, length, cpu);

    /* In pieces that grow by 7 bytes, so as to meet a block's end in every way. */
    sha2_state state;
    sha2_start(&state, function, cpu);
    for (size_t at = 0, step = length % 7; at < length; step += 7) {
        const size_t piece = length - at < step ? length - at : step;
        sha2_absorb(&state, data + at, piece);
        at += piece;
    }
    sha2_finish(&state, out + size);

    hmac_key key;
    hmac_set_key(&key, function, data + 1, length % 301, cpu);
    hmac(&key, out + 2 * size, data, length);

    const size_t expanded = length > 255 * size ? 255 * size : length % 199 + 1;
    hkdf_extract(&key, function, data + 2, length % 151, data, length, cpu);
    hkdf_expand(&key, out + 3 * size, expanded, data + 3, length % 257);
    return 3 * size + expanded;
}

#ifndef __wasm__
#include <stdio.h>
#include <stdlib.h>

/* Arguments: the function, the CPU's features, and lengths. Prints a line of hex for each length.
 */
int main(int count, char **args) {
    static uint8_t data[1 << 21], out[258 * SHA2_MAX_BYTES];
    for (uint32_t i = 0; i < sizeof data; i++) data[i] = (uint8_t)(i * 2654435761u >> 24);
    for (int i = 3; i < count; i++) {
        const size_t written = sha2_results(out, (uint32_t)atoi(args[1]), data,
                                            (size_t)atoi(args[i]), (rk_cpu)atoi(args[2]));
        for (size_t j = 0; j < written; j++) printf("%02x", out[j]);
        printf("\n");
    }
    return 0;
}
#endif
