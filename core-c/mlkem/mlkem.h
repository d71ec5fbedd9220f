/* ML-KEM (FIPS 203) over expanded keys, for k = 2, 3 or 4. No argument needs any alignment, and
 * keys and ciphertexts from a peer are read once. */
#ifndef RK_KEM_MLKEM_H
#define RK_KEM_MLKEM_H

#include "../base.h"

#define MLKEM_PUBLIC_KEY_BYTES(k) (384 * (k) + 32)
#define MLKEM_CIPHERTEXT_BYTES(k) ((k) == 4 ? 1568 : 320 * (k) + 128)

/* ek, H(ek), then t and the matrix A as transformed polynomials. */
#define MLKEM_PUBLIC_STATE_BYTES(k) (MLKEM_PUBLIC_KEY_BYTES(k) + 32 + 512 * (k) * ((k) + 1))

/* The seed d || z, then s, transformed. */
#define MLKEM_PRIVATE_STATE_BYTES(k) (64 + 512 * (k))

void mlkem_generate(size_t k, uint8_t *public_state, uint8_t *private_state,
                    const uint8_t seed[64]);

/* False if ek fails the modulus check of section 7.2. */
bool mlkem_import_public(size_t k, uint8_t *public_state, const uint8_t *ek);

void mlkem_encapsulate(size_t k, uint8_t *ciphertext, uint8_t secret[32],
                       const uint8_t *public_state, const uint8_t m[32]);

/* mlkem_import_public and mlkem_encapsulate together, which fills Keccak's lanes better. */
bool mlkem_encapsulate_to(size_t k, uint8_t *ciphertext, uint8_t secret[32], uint8_t *public_state,
                          const uint8_t *ek, const uint8_t m[32]);

void mlkem_decapsulate(size_t k, uint8_t secret[32], const uint8_t *public_state,
                       const uint8_t *private_state, const uint8_t *ciphertext);

#endif
