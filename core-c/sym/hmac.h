/* HMAC (RFC 2104) and HKDF (RFC 5869) over any function of sha2.h. Only lengths reach a branch or
 * an address. A pointer may be null if its length is 0. */
#ifndef RK_SYM_HMAC_H
#define RK_SYM_HMAC_H

#include "sha2.h"

/* A key with its two padded blocks already compressed. It serves any number of messages. */
typedef struct {
    sha2_chain inner, outer;
    const sha2_function *function;
    rk_cpu cpu;
} hmac_key;

void hmac_set_key(hmac_key *key, const sha2_function *function, const uint8_t *bytes, size_t length,
                  rk_cpu cpu);

/* A message in parts is hmac_start, sha2_absorb for each part, and hmac_finish, which writes the
 * function's `digest_bytes`. */
void hmac_start(sha2_state *state, const hmac_key *key);
void hmac_finish(sha2_state *state, const hmac_key *key, uint8_t *mac);

/* One whole message, which is read before the MAC is written. */
void hmac(const hmac_key *key, uint8_t *mac, const uint8_t *message, size_t length);

/* HKDF-Extract. The result is ready for hkdf_expand. An empty salt stands for zeros, as in HMAC. */
void hkdf_extract(hmac_key *prk, const sha2_function *function, const uint8_t *salt,
                  size_t salt_length, const uint8_t *ikm, size_t ikm_length, rk_cpu cpu);

/* HKDF-Expand, for a `length` of at most 255 digests. `out` must not overlap `info`. */
void hkdf_expand(const hmac_key *prk, uint8_t *out, size_t length, const uint8_t *info,
                 size_t info_length);

#endif
