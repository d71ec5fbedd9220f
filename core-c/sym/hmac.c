#include "hmac.h"

/* RFC 2104's ipad and opad, eight bytes at a time. */
#define INNER_PAD 0x3636363636363636
#define OUTER_PAD 0x5c5c5c5c5c5c5c5c

/* XORs `pad` into the key's block, and compresses it as the first block of a message. */
RK_NOINLINE static void compress_padded(const hmac_key *key, sha2_chain *chain, uint8_t *block,
                                        uint64_t pad) {
    for (size_t at = 0; at < SHA2_MAX_BLOCK_BYTES; at += 8)
        store_u64(block + at, load_u64(block + at) ^ pad);
    *chain = *key->function->initial;
    key->function->compress(chain, block, key->cpu);
}

RK_NOINLINE void hmac_set_key(hmac_key *key, const sha2_function *function, const uint8_t *bytes,
                              size_t length, rk_cpu cpu) {
    uint8_t block[SHA2_MAX_BLOCK_BYTES] = {0};
    if (length > function->block_bytes)
        sha2(function, block, bytes, length, cpu);
    else if (length > 0)
        rk_copy(block, bytes, length);
    key->function = function;
    key->cpu = cpu;
    compress_padded(key, &key->inner, block, INNER_PAD);
    compress_padded(key, &key->outer, block, INNER_PAD ^ OUTER_PAD);
}

/* Resumes a hash whose first block has already been compressed. */
RK_INLINE void resume(sha2_state *state, const hmac_key *key, const sha2_chain *chain) {
    state->chain = *chain;
    state->length = key->function->block_bytes;
    state->function = key->function;
    state->cpu = key->cpu;
}

RK_NOINLINE void hmac_start(sha2_state *state, const hmac_key *key) {
    resume(state, key, &key->inner);
}

RK_NOINLINE void hmac_finish(sha2_state *state, const hmac_key *key, uint8_t *mac) {
    /* The inner digest is written straight into the outer hash's buffer, which saves a copy. */
    sha2_finish(state, state->block);
    resume(state, key, &key->outer);
    state->length += key->function->digest_bytes;
    sha2_finish(state, mac);
}

void hmac(const hmac_key *key, uint8_t *mac, const uint8_t *message, size_t length) {
    sha2_state state;
    hmac_start(&state, key);
    sha2_absorb(&state, message, length);
    hmac_finish(&state, key, mac);
}

void hkdf_extract(hmac_key *prk, const sha2_function *function, const uint8_t *salt,
                  size_t salt_length, const uint8_t *ikm, size_t ikm_length, rk_cpu cpu) {
    uint8_t bytes[SHA2_MAX_BYTES];
    hmac_set_key(prk, function, salt, salt_length, cpu);
    hmac(prk, bytes, ikm, ikm_length);
    hmac_set_key(prk, function, bytes, function->digest_bytes, cpu);
}

void hkdf_expand(const hmac_key *prk, uint8_t *out, size_t length, const uint8_t *info,
                 size_t info_length) {
    const size_t size = prk->function->digest_bytes;
    uint8_t block[SHA2_MAX_BYTES], number = 1;
    for (size_t at = 0; at < length; at += size) {
        sha2_state state;
        hmac_start(&state, prk);
        if (at > 0) sha2_absorb(&state, block, size);
        sha2_absorb(&state, info, info_length);
        sha2_absorb(&state, &number, 1);
        hmac_finish(&state, prk, block);
        rk_copy(out + at, block, length - at < size ? length - at : size);
        number++;
    }
}
