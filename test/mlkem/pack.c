/* Holds the vectorised encoding and compression to FIPS 203's definitions, for every input.
 * Freestanding, so that it also runs as WASM. Each check returns its number of mismatches. */
#include "mlkem/poly.h"

/* Encoding takes spectra, and compression coefficients. */
typedef union {
    mlkem_poly poly;
    mlkem_spectrum spectrum;
} either;

enum { UNTOUCHED = 0xa5 };

static int32_t field(const uint8_t *bytes, size_t index, size_t d) {
    int32_t value = 0;
    for (size_t bit = 0; bit < d; bit++) {
        size_t at = index * d + bit;
        value |= (bytes[at / 8] >> at % 8 & 1) << bit;
    }
    return value;
}

/* Every 16-bit value, in each of 16 lanes. d = 12 is plain encoding, which leaves the slack alone.
 */
int32_t check_compress(uint32_t d) {
    int32_t wrong = 0;
    for (int32_t first = 0; first < 16 * 65536; first += MLKEM_N) {
        either f;
        uint8_t bytes[sizeof(mlkem_encoded) + MLKEM_PACK_SLACK];
        for (size_t i = sizeof(mlkem_encoded); i < sizeof bytes; i++) bytes[i] = UNTOUCHED;
        for (int32_t i = 0; i < MLKEM_N; i++)
            f.poly.c[i] = (int16_t)((first + i + first / 65536) * 40503u);
        if (d == 12)
            mlkem_encode((mlkem_encoded *)bytes, &f.spectrum);
        else
            mlkem_compress(bytes, &f.poly, d);
        for (size_t i = sizeof(mlkem_encoded); i < sizeof bytes; i++)
            wrong += bytes[i] != UNTOUCHED;
        for (size_t i = 0; i < MLKEM_N; i++) {
            int32_t x = (f.poly.c[i] % MLKEM_Q + MLKEM_Q) % MLKEM_Q;
            int32_t nearest = ((x << (d + 1)) + MLKEM_Q) / (2 * MLKEM_Q) % (1 << d);
            wrong += field(bytes, i, d) != (d == 12 ? x : nearest);
        }
    }
    return wrong;
}

/* Every d-bit value, in every position. d = 12 is plain decoding. */
int32_t check_decompress(uint32_t d) {
    int32_t wrong = 0;
    for (uint32_t first = 0; first < 1u << d; first++) {
        either f;
        uint8_t bytes[sizeof(mlkem_encoded) + MLKEM_PACK_SLACK] = {0};
        for (size_t at = 0; at < MLKEM_N * d; at++) {
            bytes[at / 8] |= (uint8_t)(((first + 1237 * (at / d)) >> at % d & 1) << at % 8);
        }
        if (d == 12)
            mlkem_decode(&f.spectrum, (const mlkem_encoded *)bytes);
        else
            mlkem_decompress(&f.poly, bytes, d);
        for (size_t i = 0; i < MLKEM_N; i++) {
            int32_t y = field(bytes, i, d);
            wrong += f.poly.c[i] != (d == 12 ? y : (2 * MLKEM_Q * y + (1 << d)) >> (d + 1));
        }
    }
    return wrong;
}

#ifndef __wasm__
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **args) {
    if (count != 2) return 2;
    uint32_t d = (uint32_t)atoi(args[1]);
    printf("[%d, %d]", check_compress(d), check_decompress(d));
    return 0;
}
#endif
