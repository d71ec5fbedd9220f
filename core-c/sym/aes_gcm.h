/* AES-GCM (NIST SP 800-38D) with 12-byte nonces, as ciphers for aead.h. They can use CPU_AES with
 * CPU_CLMUL, and CPU_VAES with both. */
#ifndef RK_SYM_AES_GCM_H
#define RK_SYM_AES_GCM_H

#include "aead.h"

enum { AES128_KEY_BYTES = 16, AES256_KEY_BYTES = 32 };

aead_cipher aes128_gcm, aes256_gcm;

#endif
