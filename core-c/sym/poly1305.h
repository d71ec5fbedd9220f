/* Poly1305 (RFC 8439, section 2.5), on whole blocks: the cipher pads all that it authenticates. */
#ifndef RK_SYM_POLY1305_H
#define RK_SYM_POLY1305_H

#include "aead_stream.h"

enum { POLY1305_KEY_BYTES = 32, POLY1305_SUM_BYTES = 20, POLY1305_LIMB_MASK = (1 << 26) - 1 };

/* The vector layer's operations, on one word. Both sides of a product are always below 2^32. */
RK_INLINE uint64_t word_splat(uint64_t a) { return a; }
RK_INLINE uint64_t word_and(uint64_t a, uint64_t b) { return a & b; }
RK_INLINE uint64_t word_or(uint64_t a, uint64_t b) { return a | b; }
RK_INLINE uint64_t word_add_wrap(uint64_t a, uint64_t b) { return a + b; }
RK_INLINE uint64_t word_mul_lower(uint64_t a, uint64_t b) { return a * b; }
RK_INLINE uint64_t word_shl_wrap(uint64_t a, int bits) { return a << bits; }
RK_INLINE uint64_t word_shr_unsigned(uint64_t a, int bits) { return a >> bits; }

#define LIMB uint64_t
#define LIMB_(name) word_##name
#include "poly1305_limbs.h"

typedef struct {
    uint64_t h[5]; /* the sum so far; each limb is below 2^28 + 2^14 */
    uint64_t r[9]; /* the clamped first half of the key, as a factor */
    uint8_t pad[16];
} poly1305;

/* `sum` is zeros, or is from poly1305_save. */
RK_INLINE void poly1305_start(poly1305 *mac, const uint8_t key[POLY1305_KEY_BYTES],
                              const uint8_t sum[POLY1305_SUM_BYTES]) {
    uint64_t r[5] = {0};
    word_add_block(r, load_u64(key) & 0x0ffffffc0fffffff, load_u64(key + 8) & 0x0ffffffc0ffffffc,
                   0);
    word_make_factor(mac->r, r);
    rk_copy(mac->pad, key + 16, sizeof mac->pad);
    RK_NO_UNROLL
    for (int i = 0; i < 5; i++) mac->h[i] = word_low_limb(load_u32(sum + 4 * i));
}

/* Two lanes would be no faster than words, so only four are used. */
#if defined(VEC_WIDE) && VEC_BYTES == 32
#define POLY1305_LANES 4

#define LIMB v64
#define LIMB_(name) v64_##name
#include "poly1305_limbs.h"

enum { POLY1305_STEP_BYTES = POLY1305_LANES * AEAD_BLOCK_BYTES };

/* Each lane sums every fourth block, by powers of r^4. The last step multiplies each lane by the
 * power of r that it still lacks, and the lanes then add up to the sum. */
typedef struct {
    v64 h[5], step[9], last_step[9];
} poly1305_lanes;

RK_INLINE void poly1305_spread(poly1305_lanes *lanes, const poly1305 *mac) {
    uint64_t powers[POLY1305_LANES][5]; /* r to r^4 */
    rk_copy(powers[0], mac->r + 4, sizeof powers[0]);
    RK_NO_UNROLL
    for (int i = 1; i < POLY1305_LANES; i++) {
        rk_copy(powers[i], powers[i - 1], sizeof powers[i]);
        word_multiply(powers[i], mac->r);
    }
    v64 fourth[5], due[5];
    RK_UNROLL
    for (int i = 0; i < 5; i++) {
        /* The interleave in poly1305_step leaves blocks 0, 2, 1 and 3 in the lanes. */
        due[i] = v64_load_bytes(
            (const uint64_t[]){powers[3][i], powers[1][i], powers[2][i], powers[0][i]});
        fourth[i] = v64_splat(powers[3][i]);
        lanes->h[i] = v64_load_bytes((const uint64_t[]){mac->h[i], 0, 0, 0});
    }
    v64_make_factor(lanes->step, fourth);
    v64_make_factor(lanes->last_step, due);
}

RK_INLINE void poly1305_step(v64 h[5], const v64 factor[9],
                             const uint8_t bytes[POLY1305_STEP_BYTES]) {
    v64 low = v64_load_bytes(bytes), high = v64_load_bytes(bytes + VEC_BYTES);
    v64_zip64(&low, &high);
    v64_add_block(h, low, high, 1);
    v64_multiply(h, factor);
}

/* Runs the last steps, at least one, and adds the lanes together into mac->h. */
RK_NOINLINE static void poly1305_gather(poly1305 *mac, const poly1305_lanes *lanes,
                                        const uint8_t *bytes, size_t steps) {
    v64 h[5];
    rk_copy(h, lanes->h, sizeof h);
    RK_NO_UNROLL
    for (; steps; steps--) {
        poly1305_step(h, steps > 1 ? lanes->step : lanes->last_step, bytes);
        bytes += POLY1305_STEP_BYTES;
    }
    RK_UNROLL
    for (int i = 0; i < 5; i++) {
        uint64_t limbs[POLY1305_LANES];
        v64_store_bytes(limbs, h[i]);
        mac->h[i] = limbs[0] + limbs[1] + limbs[2] + limbs[3];
    }
}
#endif

/* Hashes bytes, padding the last block with zeros. */
RK_NOINLINE static void poly1305_absorb(poly1305 *mac, const uint8_t *bytes, size_t length) {
    size_t at = 0;
#ifdef POLY1305_LANES
    /* Computing the powers of r costs about as much as two vector steps save. */
    const size_t steps = length / POLY1305_STEP_BYTES;
    if (steps > 2) {
        poly1305_lanes lanes;
        poly1305_spread(&lanes, mac);
        poly1305_gather(mac, &lanes, bytes, steps);
        at = steps * POLY1305_STEP_BYTES;
    }
#endif
    uint64_t h[5];
    rk_copy(h, mac->h, sizeof h);
    RK_NO_UNROLL
    for (; at < length; at += AEAD_BLOCK_BYTES) {
        uint8_t spare[AEAD_BLOCK_BYTES];
        const uint8_t *block = aead_block(spare, bytes + at, length - at);
        word_add_block(h, load_u64(block), load_u64(block + 8), 1);
        word_multiply(h, mac->r);
    }
    rk_copy(mac->h, h, sizeof h);
}

/* Adds a small number to h, leaves each limb below 2^26, and returns the carry out of 2^130. */
RK_NOINLINE static int32_t poly1305_carry(uint64_t h[5], int32_t carry) {
    RK_NO_UNROLL
    for (int i = 0; i < 5; i++) {
        carry += (int32_t)h[i];
        h[i] = (uint32_t)carry & POLY1305_LIMB_MASK;
        carry >>= 26;
    }
    return carry;
}

/* Writes the sum fully reduced, so that every target writes the same bytes. Once the bits from
 * 2^130 up are folded in, the sum is below 2p. Adding 5 then carries out of 2^130 exactly when the
 * sum is at least p, and dropping that carry subtracts p. If there is no carry, the 5 is subtracted
 * again. */
RK_INLINE void poly1305_save(poly1305 *mac, uint8_t sum[POLY1305_SUM_BYTES]) {
    const int32_t top = poly1305_carry(mac->h, 0);
    const int32_t passed = poly1305_carry(mac->h, 5 * top + 5);
    poly1305_carry(mac->h, 5 * passed - 5);
    RK_NO_UNROLL
    for (int i = 0; i < 5; i++) store_u32(sum + 4 * i, (uint32_t)mac->h[i]);
}

/* The sum plus the pad, modulo 2^128. Call poly1305_save first. */
RK_INLINE void poly1305_tag(const poly1305 *mac, uint8_t tag[AEAD_TAG_BYTES]) {
    uint64_t carry = 0;
    RK_NO_UNROLL
    for (int i = 0; i < 4; i++) {
        /* Word i starts 32i - 26i bits into limb i. */
        carry += (uint32_t)mac->h[i] >> 6 * i | (uint32_t)mac->h[i + 1] << (26 - 6 * i);
        carry += load_u32(mac->pad + 4 * i);
        store_u32(tag + 4 * i, (uint32_t)carry);
        carry >>= 32;
    }
}

#endif
