/* Keccak-f[1600] and the sponges of FIPS 202. */
#ifndef RK_SYM_KECCAK_H
#define RK_SYM_KECCAK_H

#include "../cpu_features.h"

/* Rates in bytes, and the domain bits with the first bit of padding. */
enum { SHAKE128_RATE = 168, SHAKE256_RATE = 136, SHA3_256_RATE = 136, SHA3_512_RATE = 72 };
enum { SHA3_SUFFIX = 0x06, SHAKE_SUFFIX = 0x1f };

void keccak_permute(uint64_t state[25]);

/* The same, with the optional instructions of `cpu`. */
void keccak_permute_on(uint64_t state[25], rk_cpu cpu);

/* Keccak-p[1600, 12], which is the last 12 of those 24 rounds, for TurboSHAKE (RFC 9861). */
void keccak_permute_12(uint64_t state[25]);

/* One whole sponge. The input is read before any output is written. */
void keccak(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length, size_t rate,
            uint8_t suffix, rk_cpu cpu);

RK_INLINE void sha3_256(uint8_t out[32], const uint8_t *in, size_t length, rk_cpu cpu) {
    keccak(out, 32, in, length, SHA3_256_RATE, SHA3_SUFFIX, cpu);
}
RK_INLINE void sha3_512(uint8_t out[64], const uint8_t *in, size_t length, rk_cpu cpu) {
    keccak(out, 64, in, length, SHA3_512_RATE, SHA3_SUFFIX, cpu);
}
RK_INLINE void shake128(uint8_t *out, size_t out_length, const uint8_t *in, size_t length,
                        rk_cpu cpu) {
    keccak(out, out_length, in, length, SHAKE128_RATE, SHAKE_SUFFIX, cpu);
}
RK_INLINE void shake256(uint8_t *out, size_t out_length, const uint8_t *in, size_t length,
                        rk_cpu cpu) {
    keccak(out, out_length, in, length, SHAKE256_RATE, SHAKE_SUFFIX, cpu);
}

#endif
