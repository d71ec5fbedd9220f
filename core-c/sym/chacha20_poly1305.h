/* ChaCha20-Poly1305 (RFC 8439), as a cipher for aead.h. It uses no optional instructions. */
#ifndef RK_SYM_CHACHA20_POLY1305_H
#define RK_SYM_CHACHA20_POLY1305_H

#include "aead.h"

enum { CHACHA20_KEY_BYTES = 32 };

aead_cipher chacha20_poly1305;

#endif
