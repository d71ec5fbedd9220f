/* HMAC and the sponges, which HPKE's KDFs are built on, for a message that comes in pieces. */
#include "../sym/keccak.h"
#include "hpke.h"

const sha2_function *const hpke_hashes[HPKE_SHAKE128] = {
    [HPKE_SHA256] = &sha256_function,
    [HPKE_SHA384] = &sha384_function,
    [HPKE_SHA512] = &sha512_function,
};

/* The 128-bit sponges have the odd numbers. */
RK_INLINE size_t rate_of(uint32_t kdf) { return kdf & 1 ? SHAKE128_RATE : SHAKE256_RATE; }

RK_NOINLINE static void permute(hpke_sponge *sponge) {
    if (sponge->kdf >= HPKE_TURBOSHAKE128)
        keccak_permute_12(sponge->lanes);
    else
        keccak_permute(sponge->lanes);
}

RK_NOINLINE void hpke_sponge_absorb(hpke_sponge *sponge, const uint8_t *bytes, size_t length) {
    uint8_t *state = (uint8_t *)sponge->lanes;
    const size_t rate = rate_of(sponge->kdf);
    size_t used = sponge->used;
    for (size_t at = 0; at < length;) {
        if (used % 8 == 0 && length - at >= 8) {
            sponge->lanes[used / 8] ^= load_u64(bytes + at);
            used += 8;
            at += 8;
        } else {
            state[used++] ^= bytes[at++];
        }
        if (used == rate) {
            permute(sponge);
            used = 0;
        }
    }
    sponge->used = used;
}

RK_NOINLINE void hpke_sponge_squeeze(hpke_sponge *sponge, uint8_t *out, size_t length) {
    uint8_t *state = (uint8_t *)sponge->lanes;
    const size_t rate = rate_of(sponge->kdf);
    /* HPKE gives TurboSHAKE the domain byte 0x1f, which is also SHAKE's suffix. */
    state[sponge->used] ^= SHAKE_SUFFIX;
    state[rate - 1] ^= 0x80;
    RK_NO_UNROLL
    for (size_t at = 0; at < length; at += rate) {
        permute(sponge);
        rk_copy(out + at, state, length - at < rate ? length - at : rate);
    }
}

/* at % rate, for at < 2^31, with no divide instruction at any level of optimisation. */
RK_INLINE size_t place_in_rate(uint32_t at, size_t rate) {
    /* ceil(2^39 / 168), or ceil(2^39 / 136). */
    const uint32_t reciprocal = rate == SHAKE128_RATE ? 0xc30c30c4 : 0xf0f0f0f1;
    return at - rate * (uint32_t)((uint64_t)at * reciprocal >> 39);
}

/* The part of a SHA-2 state that depends on the message. The rest follows from public arguments. */
enum { SHA2_PROGRESS_BYTES = offsetof(sha2_state, length) };

_Static_assert(SHA2_PROGRESS_BYTES <= HPKE_PROGRESS_BYTES, "a SHA-2 state must fit");
_Static_assert(offsetof(hpke_sponge, used) == HPKE_PROGRESS_BYTES, "a Keccak state must fit");

int32_t rk_hpke_digest(uint32_t kdf, uint32_t at, uint8_t *digest, size_t digest_length,
                       uint8_t *progress, const uint8_t *key, size_t key_length,
                       const uint8_t *piece, size_t piece_length, rk_cpu cpu) {
    if (kdf >= HPKE_SHAKE128) {
        hpke_sponge sponge = {.used = place_in_rate(at, rate_of(kdf)), .kdf = kdf};
        if (at > 0) rk_copy(sponge.lanes, progress, HPKE_PROGRESS_BYTES);
        hpke_sponge_absorb(&sponge, piece, piece_length);
        rk_copy(progress, sponge.lanes, HPKE_PROGRESS_BYTES);
        hpke_sponge_squeeze(&sponge, digest, digest_length);
        return HPKE_OK;
    }
    if (digest_length > hpke_hashes[kdf]->digest_bytes) return HPKE_FAILED;
    hmac_key prepared;
    sha2_state state = {0};
    hmac_set_key(&prepared, hpke_hashes[kdf], key, key_length, cpu);
    hmac_start(&state, &prepared);
    if (at > 0) rk_copy(&state, progress, SHA2_PROGRESS_BYTES);
    state.length += at;
    sha2_absorb(&state, piece, piece_length);
    rk_copy(progress, &state, SHA2_PROGRESS_BYTES);
    if (digest_length > 0) {
        uint8_t mac[SHA2_MAX_BYTES];
        hmac_finish(&state, &prepared, mac);
        rk_copy(digest, mac, digest_length);
    }
    return HPKE_OK;
}
