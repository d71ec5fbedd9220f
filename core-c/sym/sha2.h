/* SHA-256, SHA-384 and SHA-512 (FIPS 180-4). A module links sha2.c, and with it sha256.c, sha512.c
 * (which has SHA-384 too) or both. Only lengths reach a branch or an address. */
#ifndef RK_SYM_SHA2_H
#define RK_SYM_SHA2_H

#include "../cpu_features.h"

enum { SHA256_BYTES = 32, SHA384_BYTES = 48, SHA512_BYTES = 64 };
enum { SHA2_MAX_BYTES = SHA512_BYTES, SHA2_BLOCK_WORDS = 16, SHA2_MAX_BLOCK_BYTES = 128 };

/* The eight words that pass from one block to the next. */
typedef union {
    uint32_t narrow[8];
    uint64_t wide[8];
} sha2_chain;

/* One of the three functions. `compress` can use CPU_SHA256. */
typedef struct {
    size_t digest_bytes, block_bytes;
    const sha2_chain *initial;
    void (*compress)(sha2_chain *chain, const uint8_t *block, rk_cpu cpu);
} sha2_function;

extern const sha2_function sha256_function, sha384_function, sha512_function;

/* A hash in progress. Only `chain` and `block` depend on the message's bytes. It may be copied. */
typedef struct {
    sha2_chain chain;
    uint8_t block[SHA2_MAX_BLOCK_BYTES]; /* what has come since the last whole block */
    uint64_t length;
    const sha2_function *function;
    rk_cpu cpu;
} sha2_state;

void sha2_start(sha2_state *state, const sha2_function *function, rk_cpu cpu);

/* `bytes` may be null if `length` is 0. */
void sha2_absorb(sha2_state *state, const uint8_t *bytes, size_t length);

/* Writes the function's `digest_bytes`, after which the state is not valid. */
void sha2_finish(sha2_state *state, uint8_t *digest);

/* One whole hash. The message is read before the digest is written. */
void sha2(const sha2_function *function, uint8_t *digest, const uint8_t *message, size_t length,
          rk_cpu cpu);

RK_INLINE void sha256(uint8_t digest[SHA256_BYTES], const uint8_t *message, size_t length,
                      rk_cpu cpu) {
    sha2(&sha256_function, digest, message, length, cpu);
}

RK_INLINE void sha512(uint8_t digest[SHA512_BYTES], const uint8_t *message, size_t length) {
    sha2(&sha512_function, digest, message, length, 0);
}

#endif
