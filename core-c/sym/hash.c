/* The four functions of FIPS 202 as one operation. */
#include "hash_ops.h"
#include "keccak.h"

int32_t rk_hash(uint32_t which, uint8_t *digest, size_t digest_length, const uint8_t *message,
                size_t message_length) {
    static const uint8_t rates[] = {SHA3_256_RATE, SHA3_512_RATE, SHAKE128_RATE, SHAKE256_RATE};
    keccak(digest, digest_length, message, message_length, rates[which],
           which < 2 ? SHA3_SUFFIX : SHAKE_SUFFIX);
    return 0;
}
