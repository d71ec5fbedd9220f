/* The AES-256-CTR key stream (FIPS 197, SP 800-38A), in constant time. */
#ifndef RK_SYM_AES256_H
#define RK_SYM_AES256_H

#include "../../base.h"

enum { AES_BLOCK_BYTES = 16, AES_BATCH_BLOCKS = 8, AES256_ROUNDS = 14 };

/* Encrypts the big-endian counters 0, 1, 2, ... The length is a multiple of 128, at most 4096:
 * blocks go eight at a time, and only the counter's last byte moves. */
void aes256_stream(uint8_t *out, size_t length, const uint8_t key[32]);

#endif
