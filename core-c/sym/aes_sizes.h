/* What the two forms of AES in aes.h share. */
#ifndef RK_SYM_AES_SIZES_H
#define RK_SYM_AES_SIZES_H

#include "../base.h"

enum { AES_BLOCK_BYTES = 16, AES_NONCE_BYTES = 12 };

/* The number of rounds also determines the size of the key. */
typedef enum { AES128_ROUNDS = 10, AES256_ROUNDS = 14 } aes_rounds;

/* How many of the first round keys are copied straight from the key. */
RK_INLINE int aes_key_blocks(aes_rounds rounds) { return rounds == AES256_ROUNDS ? 2 : 1; }

/* The next round constant: the double in GF(2^8), modulo x^8 + x^4 + x^3 + x + 1. */
RK_INLINE uint32_t aes_next_constant(uint32_t constant) {
    return constant << 1 ^ (constant >> 7) * 0x11b;
}

#endif
