/* SHA-512 of a packed message, which is always two blocks. */
#ifndef RK_NTTRU_DIGEST_H
#define RK_NTTRU_DIGEST_H

#include "../../sym/sha2.h"
#include "codec.h"

void nttru_digest(uint8_t digest[SHA512_BYTES], const uint8_t message[NTTRU_MESSAGE_BYTES]);

#endif
