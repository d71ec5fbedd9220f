/* What the files of HPKE (RFC 9180, and draft-ietf-hpke-hpke for the sponges) share. */
#ifndef RK_HPKE_H
#define RK_HPKE_H

#include "../sym/hmac.h"
#include "hpke_ops.h"

enum { HPKE_OK, HPKE_FAILED };

#define LABEL(text) (const uint8_t *)text, sizeof text - 1

/* The hash of each HKDF. */
extern const sha2_function *const hpke_hashes[HPKE_SHAKE128];

/* A SHAKE or TurboSHAKE of a message in parts. All but `kdf` starts as zeros. */
typedef struct {
    uint64_t lanes[25];
    size_t used; /* bytes absorbed into the current block; less than the rate */
    uint32_t kdf;
} hpke_sponge;

void hpke_sponge_absorb(hpke_sponge *sponge, const uint8_t *bytes, size_t length);

/* Ends the message. The sponge cannot be used again. */
void hpke_sponge_squeeze(hpke_sponge *sponge, uint8_t *out, size_t length);

typedef struct {
    const uint8_t *bytes;
    size_t length;
} hpke_string;

/* The suite, by the numbers of the operation table, and the inputs of its key schedule. Base mode
 * has an empty `psk`. */
typedef struct {
    uint32_t kem, kdf, aead, extracted;
    size_t key_bytes, nonce_bytes;
    hpke_string shared_secret, psk, psk_id, info;
    rk_cpu cpu;
} hpke_setup;

/* "HPKE-v1" and the suite_id, which are part of every derivation. */
enum { HPKE_SUITE_BYTES = sizeof "HPKE-v1HPKE" - 1 + 3 * 2 };

void hpke_suite(uint8_t suite[HPKE_SUITE_BYTES], const hpke_setup *setup);

/* Writes the key, the base nonce and the exporter secret, one after another. `secrets` must have
 * room for all three, though the last may be left unwritten if `exports` is false. Returns false,
 * and writes nothing, if an input has a length that is not allowed. */
bool hpke_schedule(uint8_t *secrets, const hpke_setup *setup, bool exports);

#endif
