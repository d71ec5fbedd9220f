#include "chacha20.h"

void chacha20_blocks(v32 words[CHACHA_WORDS], const uint8_t key[32], uint64_t nonce,
                     const int32_t counters[V32_LANES]) {
    /* The upper half of the counter, which is zero, stands where RFC 8439's nonce begins. */
    uint8_t longer[12] = {0};
    store_u64(longer + 4, nonce);
    chacha_blocks(words, key, longer, v32_load_const(counters));
}
