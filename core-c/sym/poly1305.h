/* Poly1305 (RFC 8439, section 2.5), on whole blocks: the cipher pads all that it authenticates.
 *
 * It is scalar on every target, so that it runs on the units which ChaCha20's vector rounds leave
 * idle. A header for the target's width of word defines the sum, the factor r, and the step
 * h = (h + block + 2^128) * r modulo p = 2^130 - 5. */
#ifndef RK_SYM_POLY1305_H
#define RK_SYM_POLY1305_H

#include "../arith/carry.h"
#include "aead_stream.h"

#ifdef RK_CARRY_CHAINS
#include "poly1305_words64.h"
#else
#include "poly1305_words32.h"
#endif

enum { POLY1305_KEY_BYTES = 32, POLY1305_SUM_BYTES = 20 };

typedef struct {
    poly1305_sum h;
    poly1305_factor r;
    uint8_t pad[16];
} poly1305;

/* `sum` is zeros, or is from poly1305_save. */
RK_INLINE void poly1305_start(poly1305 *mac, const uint8_t key[POLY1305_KEY_BYTES],
                              const uint8_t sum[POLY1305_SUM_BYTES]) {
    mac->h = poly1305_sum_of(sum, sum[16] & 3);
    mac->r = poly1305_factor_of(key);
    rk_copy(mac->pad, key + 16, sizeof mac->pad);
}

/* Hashes bytes, padding the last block with zeros. */
RK_NOINLINE static void poly1305_absorb(poly1305 *mac, const uint8_t *bytes, size_t length) {
    poly1305_sum h = mac->h;
    RK_NO_UNROLL
    for (size_t at = 0; at < length; at += AEAD_BLOCK_BYTES) {
        uint8_t spare[AEAD_BLOCK_BYTES];
        poly1305_step(&h, &mac->r, aead_block(spare, bytes + at, length - at));
    }
    mac->h = h;
}

/* Adds a small number to h, and returns and removes its bits from 2^130 up. */
RK_NOINLINE static int32_t poly1305_carry(uint32_t h[5], int32_t addend) {
    int64_t carry = addend;
    RK_NO_UNROLL
    for (int i = 0; i < 5; i++) {
        carry += h[i];
        h[i] = (uint32_t)carry;
        carry >>= 32;
    }
    const int32_t above = (int32_t)h[4] >> 2;
    h[4] &= 3;
    return above;
}

/* Writes the sum fully reduced and little-endian, so that every target writes the same bytes. Once
 * the bits from 2^130 up are folded in, the sum is below 2p. Adding 5 then carries out of 2^130
 * exactly when the sum is at least p, and dropping that carry subtracts p. If there is no carry,
 * the 5 is subtracted again. */
RK_INLINE void poly1305_save(const poly1305 *mac, uint8_t sum[POLY1305_SUM_BYTES]) {
    uint32_t h[5];
    poly1305_to_words(h, &mac->h);
    const int32_t top = (int32_t)(h[4] >> 2);
    h[4] &= 3;
    const int32_t passed = poly1305_carry(h, 5 * top + 5);
    poly1305_carry(h, 5 * passed - 5);
    rk_copy(sum, h, POLY1305_SUM_BYTES);
}

/* The saved sum plus the pad, modulo 2^128. */
RK_INLINE void poly1305_tag(const poly1305 *mac, const uint8_t sum[POLY1305_SUM_BYTES],
                            uint8_t tag[AEAD_TAG_BYTES]) {
    uint64_t carry = 0;
    RK_NO_UNROLL
    for (int at = 0; at < AEAD_TAG_BYTES; at += 4) {
        carry += (uint64_t)load_u32(sum + at) + load_u32(mac->pad + at);
        store_u32(tag + at, (uint32_t)carry);
        carry >>= 32;
    }
}

#endif
