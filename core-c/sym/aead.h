/* Authenticated encryption, with one interface for every cipher. chacha20_poly1305.h and aes_gcm.h
 * declare the ciphers, and each links without the other.
 *
 * A whole message takes aead_seal or aead_open. One in pieces takes aead_start, aead_associate for
 * each piece of associated data, aead_encrypt or aead_decrypt for each piece of text, and then
 * aead_finish or aead_verify. Every piece of each kind but its last is a multiple of
 * AEAD_PIECE_BYTES. Each call sets the key up again, so pieces should be several kilobytes long.
 *
 * `out` is `in`, or does not overlap it. Each byte of `in` is read once, so the bytes authenticated
 * are the bytes decrypted even if another thread is changing them. The caller keeps a text to
 * 2^36 - 32 bytes, which is GCM's limit, and wipes the state and the stack. */
#ifndef RK_SYM_AEAD_H
#define RK_SYM_AEAD_H

#include "../cpu_features.h"
#include "../ct.h"

enum {
    AEAD_MAX_KEY_BYTES = 32,
    AEAD_NONCE_BYTES = 12,
    AEAD_TAG_BYTES = 16,
    AEAD_PIECE_BYTES = 64, /* a block of ChaCha20 */
    AEAD_STATE_BYTES = 80,
};

/* The state of a message in progress: secret bytes at any alignment, the same on every CPU. A
 * forged state, or pieces out of order, give wrong bytes but never an access out of bounds.
 * Branches depend only on the two counts, which are public. */
typedef struct {
    uint8_t key[AEAD_MAX_KEY_BYTES], nonce[AEAD_NONCE_BYTES];
    uint8_t sum[20]; /* the authenticator's running value: Poly1305's has five words */
    uint8_t associated_bytes[8], text_bytes[8];
} aead_state;

_Static_assert(sizeof(aead_state) == AEAD_STATE_BYTES, "the state has no padding");

/* What one call of a cipher does, in this order. Each part may be left out. */
typedef struct {
    const uint8_t *associated;
    size_t associated_length;
    uint8_t *out;
    const uint8_t *in;
    size_t length;
    bool decrypt;
    uint8_t *tag; /* where to write the tag, if the message ends here */
} aead_piece;

typedef void aead_cipher(aead_state *state, const aead_piece *piece, rk_cpu cpu);

/* key_bytes is the cipher's own: 16 or 32. */
RK_INLINE void aead_start(aead_state *state, const uint8_t *key, size_t key_bytes,
                          const uint8_t nonce[AEAD_NONCE_BYTES]) {
    rk_zero(state, sizeof *state);
    rk_copy(state->key, key, 16);
    if (key_bytes > 16) rk_copy(state->key + 16, key + 16, 16);
    rk_copy(state->nonce, nonce, AEAD_NONCE_BYTES);
}

RK_INLINE void aead_associate(aead_cipher *cipher, aead_state *state, const uint8_t *associated,
                              size_t length, rk_cpu cpu) {
    cipher(state, &(aead_piece){.associated = associated, .associated_length = length}, cpu);
}

RK_INLINE void aead_encrypt(aead_cipher *cipher, aead_state *state, uint8_t *out, const uint8_t *in,
                            size_t length, rk_cpu cpu) {
    cipher(state, &(aead_piece){.out = out, .in = in, .length = length}, cpu);
}

/* The caller holds the plaintext back until aead_verify accepts it, and wipes it otherwise. */
RK_INLINE void aead_decrypt(aead_cipher *cipher, aead_state *state, uint8_t *out, const uint8_t *in,
                            size_t length, rk_cpu cpu) {
    cipher(state, &(aead_piece){.out = out, .in = in, .length = length, .decrypt = true}, cpu);
}

RK_INLINE void aead_finish(aead_cipher *cipher, aead_state *state, uint8_t tag[AEAD_TAG_BYTES],
                           rk_cpu cpu) {
    cipher(state, &(aead_piece){.tag = tag}, cpu);
}

/* Compares two tags in constant time. Only the result is public. */
RK_INLINE bool aead_tags_match(const uint8_t a[AEAD_TAG_BYTES], const uint8_t b[AEAD_TAG_BYTES]) {
    uint64_t differ = ct_mask_differ(a, b, AEAD_TAG_BYTES);
    ct_declassify(PUBLIC_TAG_ACCEPTED, &differ, sizeof differ);
    return !differ;
}

RK_INLINE bool aead_verify(aead_cipher *cipher, aead_state *state,
                           const uint8_t tag[AEAD_TAG_BYTES], rk_cpu cpu) {
    uint8_t expected[AEAD_TAG_BYTES];
    aead_finish(cipher, state, expected, cpu);
    return aead_tags_match(expected, tag);
}

/* Takes a started state to the end of its message in one call, and writes `length` bytes of
 * ciphertext and then the tag. */
RK_INLINE void aead_seal(aead_cipher *cipher, aead_state *state, uint8_t *out, const uint8_t *in,
                         size_t length, const uint8_t *associated, size_t associated_length,
                         rk_cpu cpu) {
    cipher(state,
           &(aead_piece){associated, associated_length, out, in, length, false, out + length}, cpu);
}

/* The inverse: `in` is `length` bytes of ciphertext and then the tag. If that is refused, the
 * result is false and `out` is zeros. */
RK_INLINE bool aead_open(aead_cipher *cipher, aead_state *state, uint8_t *out, const uint8_t *in,
                         size_t length, const uint8_t *associated, size_t associated_length,
                         rk_cpu cpu) {
    uint8_t expected[AEAD_TAG_BYTES];
    cipher(state, &(aead_piece){associated, associated_length, out, in, length, true, expected},
           cpu);
    if (aead_tags_match(expected, in + length)) return true;
    if (length) rk_zero(out, length);
    return false;
}

#endif
