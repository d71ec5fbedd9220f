/* SHA-512 (FIPS 180-4). */
#ifndef RK_SYM_SHA2_H
#define RK_SYM_SHA2_H

#include "../base.h"

void sha512(uint8_t digest[64], const uint8_t *message, size_t length);

#endif
