/* The four functions of FIPS 202 as one operation. */
#include "hash_ops.h"
#include "keccak.h"

int32_t rk_hash(uint32_t which, uint8_t *digest, size_t digest_length, const uint8_t *message,
                size_t message_length) {
    static const uint8_t rates[HASH_COUNT] = {
        [HASH_SHA3_256] = SHA3_256_RATE,
        [HASH_SHA3_512] = SHA3_512_RATE,
        [HASH_SHAKE128] = SHAKE128_RATE,
        [HASH_SHAKE256] = SHAKE256_RATE,
    };
    const bool is_sha3 = which == HASH_SHA3_256 || which == HASH_SHA3_512;
    keccak(digest, digest_length, message, message_length, rates[which],
           is_sha3 ? SHA3_SUFFIX : SHAKE_SUFFIX);
    return 0;
}
