/* ML-KEM (FIPS 203) for k = 2, 3 or 4, over key states. No argument needs any alignment, and keys
 * and ciphertexts from a peer are read once. keys.h says what the states hold. */
#ifndef RK_MLKEM_H
#define RK_MLKEM_H

#include "../cpu_features.h"
#include "mlkem_facts.h"

void mlkem_generate(size_t k, uint8_t *public_state, uint8_t *private_state,
                    const uint8_t seed[MLKEM_SEED_BYTES], rk_cpu cpu);

/* False if ek fails the modulus check of section 7.2. The state is complete even then, but its
 * t_hat needs mlkem_reduce. */
bool mlkem_import_public(size_t k, uint8_t *public_state, const uint8_t *ek, rk_cpu cpu);

void mlkem_encapsulate(size_t k, uint8_t *ciphertext, uint8_t secret[MLKEM_SECRET_BYTES],
                       const uint8_t *public_state, const uint8_t m[MLKEM_MESSAGE_BYTES],
                       rk_cpu cpu);

/* mlkem_import_public and mlkem_encapsulate together, so that more of their hashes run in
 * parallel. */
bool mlkem_encapsulate_to(size_t k, uint8_t *ciphertext, uint8_t secret[MLKEM_SECRET_BYTES],
                          uint8_t *public_state, const uint8_t *ek,
                          const uint8_t m[MLKEM_MESSAGE_BYTES], rk_cpu cpu);

void mlkem_decapsulate(size_t k, uint8_t secret[MLKEM_SECRET_BYTES], const uint8_t *public_state,
                       const uint8_t *private_state, const uint8_t *ciphertext, rk_cpu cpu);

#endif
