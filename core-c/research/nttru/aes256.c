#include "aes256.h"

#include "../../vec/vec.h"

#ifdef RK_AVX2
#include "aes_ni.h"
#else
#include "aes_bitsliced.h"
#endif

void aes256_stream(uint8_t *out, size_t length, const uint8_t key[32]) {
    aes_round_key keys[AES256_ROUNDS + 1];
    aes_expand_key(keys, key);
    for (size_t block = 0; block < length / AES_BLOCK_BYTES; block += AES_BATCH_BLOCKS)
        aes_encrypt_counters(out + AES_BLOCK_BYTES * block, keys, (uint32_t)block);
}
