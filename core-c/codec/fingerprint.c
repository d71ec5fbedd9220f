/* The hash behind a public key's fingerprint. */
#include "../sym/sha2.h"
#include "codec_ops.h"

_Static_assert((int)FINGERPRINT_BYTES == (int)SHA256_BYTES, "a fingerprint is one digest");

int32_t rk_fingerprint(uint8_t *digest, const uint8_t *text, size_t text_length) {
    sha256(digest, text, text_length, 0);
    return 0;
}
