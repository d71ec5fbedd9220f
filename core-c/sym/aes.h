/* AES-128 and AES-256 (FIPS 197) on counter blocks, in constant time. There are two forms, with one
 * interface: `sliced` runs everywhere; `hardware` exists where RK_USES_AES is defined, and its
 * caller needs that attribute and CPU_AES.
 *
 *   aes_FORM_key                  a round key
 *   aes_FORM_expand(keys, key, rounds)
 *                                 makes rounds + 1 round keys from 16 or 32 bytes
 *   aes_FORM_counters(out, keys, rounds, nonce, first)
 *                                 encrypts the blocks nonce || first, nonce || first + 1, ... into
 *                                 AES_FORM_BYTES bytes; the counter is big-endian, modulo 2^32
 *
 * All are inlined, so that a caller with one size of key pays for no other. */
#ifndef RK_SYM_AES_H
#define RK_SYM_AES_H

#include "../cpu_features.h"
#include "aes_bitsliced.h"

#ifdef RK_USES_AES
#include AES_HARDWARE
#endif

#endif
