/* Arguments: a rate, a suffix and whether to use AVX-512, then pairs of a digest's length and a
 * message in hex. Prints a line of hex for each pair. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sym/keccak.h"

int main(int count, char **args) {
    static uint8_t message[1 << 16], digest[1 << 16];
    for (int i = 4; i + 1 < count; i += 2) {
        const size_t digest_length = (size_t)atoi(args[i]), length = strlen(args[i + 1]) / 2;
        for (size_t j = 0; j < length; j++) {
            const char digits[3] = {args[i + 1][2 * j], args[i + 1][2 * j + 1]};
            message[j] = (uint8_t)strtoul(digits, NULL, 16);
        }
        keccak(digest, digest_length, message, length, (size_t)atoi(args[1]),
               (uint8_t)atoi(args[2]), atoi(args[3]) ? CPU_AVX512 : CPU_PLAIN);
        for (size_t j = 0; j < digest_length; j++) printf("%02x", digest[j]);
        printf("\n");
    }
    return 0;
}
