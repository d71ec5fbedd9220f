/* Answers the requests that aead-probe.mjs writes. Natively they come from standard input. */
#include "sym/aes_gcm.h"
#include "sym/chacha20_poly1305.h"
#include "sym/poly1305.h"

enum {
    AES_128_GCM,
    AES_256_GCM,
    CHACHA20_POLY1305,
    POLY1305,
    REPLY_EXTRA_BYTES = 40,
    PAINT = 0xa5
};

/* The associated data, the text and a tag follow it. */
typedef struct {
    uint32_t cipher, opening, in_place, piece, associated_length, length;
    aead_state state;
} request;

/* Writes the tag, and then the saved sum. */
static void authenticate(const request *r, uint8_t *out, const uint8_t *in) {
    poly1305 mac;
    poly1305_start(&mac, r->state.key, r->state.sum);
    poly1305_absorb(&mac, in, r->length);
    poly1305_save(&mac, out + AEAD_TAG_BYTES);
    poly1305_tag(&mac, out + AEAD_TAG_BYTES, out);
}

static bool in_pieces(aead_cipher *cipher, aead_state *state, const request *r, uint8_t *out,
                      const uint8_t *in, const uint8_t *associated, rk_cpu cpu) {
    for (size_t at = 0; at < r->associated_length; at += r->piece) {
        const size_t length = aead_least(r->piece, r->associated_length - at);
        aead_associate(cipher, state, associated + at, length, cpu);
    }
    for (size_t at = 0; at < r->length; at += r->piece) {
        const size_t length = aead_least(r->piece, r->length - at);
        (r->opening ? aead_decrypt : aead_encrypt)(cipher, state, out + at, in + at, length, cpu);
    }
    if (r->opening) return aead_verify(cipher, state, in + r->length, cpu);
    aead_finish(cipher, state, out + r->length, cpu);
    return true;
}

/* Writes the text, and then the tag or a byte for the verdict. */
static void run(const request *r, uint8_t *out, const uint8_t *associated, uint8_t *in,
                rk_cpu cpu) {
    static aead_cipher *const ciphers[] = {aes128_gcm, aes256_gcm, chacha20_poly1305};
    aead_cipher *cipher = ciphers[r->cipher];
    aead_state state;
    aead_start(&state, r->state.key, r->cipher == AES_128_GCM ? 16 : 32, r->state.nonce);
    if (load_u64(r->state.text_bytes)) state = r->state;

    uint8_t *target = r->in_place ? in : out;
    bool accepted = true;
    if (r->piece)
        accepted = in_pieces(cipher, &state, r, target, in, associated, cpu);
    else if (r->opening)
        accepted =
            aead_open(cipher, &state, target, in, r->length, associated, r->associated_length, cpu);
    else
        aead_seal(cipher, &state, target, in, r->length, associated, r->associated_length, cpu);
    if (r->in_place) rk_copy(out, in, r->length + (r->opening ? 0 : AEAD_TAG_BYTES));
    if (r->opening) out[r->length] = accepted;
}

/* Each reply ends in a margin of known bytes, to catch overruns. Returns the total length. */
size_t rk_aead_replies(uint8_t *replies, uint8_t *requests, size_t length, rk_cpu cpu) {
    uint8_t *out = replies;
    for (uint8_t *at = requests; at < requests + length;) {
        request r;
        rk_copy(&r, at, sizeof r);
        uint8_t *associated = at + sizeof r, *in = associated + r.associated_length;
        __builtin_memset(out, PAINT, r.length + REPLY_EXTRA_BYTES);
        if (r.cipher == POLY1305)
            authenticate(&r, out, in);
        else
            run(&r, out, associated, in, cpu);
        out += r.length + REPLY_EXTRA_BYTES;
        at = in + r.length + AEAD_TAG_BYTES;
    }
    return (size_t)(out - replies);
}

#ifndef RK_JIT
#include <stdio.h>
#include <stdlib.h>

/* aead CPU */
int main(int count, char **arguments) {
    static uint8_t requests[1 << 24], replies[1 << 24];
    if (count != 2) return 2;
    const size_t length = fread(requests, 1, sizeof requests, stdin);
    if (!feof(stdin)) return 2;
    fwrite(replies, 1, rk_aead_replies(replies, requests, length, (rk_cpu)atoi(arguments[1])),
           stdout);
    return 0;
}
#endif
