/* AES-GCM on Arm's AES and PMULL instructions. GHASH is done as POLYVAL, as in aes_gcm_ni.h. */
#ifndef RK_SYM_AES_GCM_ARM_H
#define RK_SYM_AES_GCM_ARM_H

#include "aes_arm.h"
#include "aes_gcm_blocks.h"

/* The terms x^127, x^126 and x^121, in the upper word. */
#define GCM_MODULUS_UPPER 0xc200000000000000

/* A block with its bytes reversed. */
typedef uint64x2_t gcm_element;

typedef struct {
    aes_hardware_key keys[AES256_ROUNDS + 1];
    aes_rounds rounds;
    aes_block nonce;
    uint32_t counter; /* of the next block */
    gcm_element h, sum;
} gcm_hardware;

/* Volatile, so that the compiler reads the caller's bytes only once. */
RK_INLINE aes_block gcm_load(const uint8_t *bytes) {
    return (aes_block)(*(const volatile aead_chunk *)bytes);
}

RK_INLINE aes_block gcm_reverse(aes_block x) {
    return vqtbl1q_u8(x, (aes_block){15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
}
RK_INLINE gcm_element gcm_element_of(aes_block x) { return (gcm_element)gcm_reverse(x); }
RK_INLINE gcm_element gcm_swap(gcm_element a) { return vextq_u64(a, a, 1); }

/* The carry-less product of the lower words, and that of the upper words. */
RK_USES_AES_CLMUL RK_INLINE gcm_element gcm_lower(gcm_element a, gcm_element b) {
    return vreinterpretq_u64_p128(vmull_p64((poly64_t)a[0], (poly64_t)b[0]));
}
RK_USES_AES_CLMUL RK_INLINE gcm_element gcm_upper(gcm_element a, gcm_element b) {
    return vreinterpretq_u64_p128(vmull_high_p64((poly64x2_t)a, (poly64x2_t)b));
}

/* Adds a * b to a product that is kept as its parts at x^0, x^64 and x^128. */
RK_USES_AES_CLMUL RK_INLINE void gcm_accumulate(gcm_element parts[3], gcm_element a,
                                                gcm_element b) {
    /* Without this barrier, the compiler moves single words through the integer registers. */
    gcm_element swapped = gcm_swap(b);
    __asm__("" : "+w"(swapped));
    parts[0] ^= gcm_lower(a, b);
    parts[1] ^= gcm_lower(a, swapped) ^ gcm_upper(a, swapped);
    parts[2] ^= gcm_upper(a, b);
}

/* The product over x^128. Each step divides by x^64: the upper word moves down, and the lower is
 * multiplied by x^-64 = x^64 + x^63 + x^62 + x^57. */
RK_USES_AES_CLMUL RK_INLINE gcm_element gcm_reduce(const gcm_element parts[3]) {
    gcm_element sum = parts[0], modulus = vdupq_n_u64(GCM_MODULUS_UPPER);
    __asm__("" : "+w"(modulus));
    RK_UNROLL
    for (int i = 1; i < 3; i++) {
        __asm__("" : "+w"(sum));
        sum = parts[i] ^ gcm_swap(sum) ^ gcm_lower(sum, modulus);
    }
    return sum;
}

RK_USES_AES_CLMUL RK_INLINE gcm_element gcm_multiply(gcm_element a, gcm_element b) {
    gcm_element parts[3] = {{0}};
    gcm_accumulate(parts, a, b);
    return gcm_reduce(parts);
}

RK_INLINE gcm_element gcm_times_x(gcm_element a) {
    const gcm_element carries = gcm_swap((gcm_element)((int64x2_t)a >> 63));
    const gcm_element top = vdupq_laneq_u64(carries, 0);
    return a << 1 ^ (carries & 1) ^ (top & (gcm_element){0, GCM_MODULUS_UPPER});
}

/* A power of H for each block of a batch, the highest first. */
RK_USES_AES_CLMUL RK_INLINE void gcm_powers(gcm_element powers[AES_HARDWARE_BLOCKS],
                                            gcm_element h) {
    enum { COUNT = AES_HARDWARE_BLOCKS };
    powers[COUNT - 1] = h;
    RK_UNROLL
    for (int n = 2; n <= COUNT; n++)
        powers[COUNT - n] = gcm_multiply(powers[COUNT - n / 2], powers[COUNT - (n + 1) / 2]);
}

/* The sum so far joins the first block, which is taken last so that the others need not wait. */
RK_USES_AES_CLMUL RK_INLINE gcm_element gcm_hash_batch(gcm_element sum, const gcm_element *powers,
                                                       const aes_block x[AES_HARDWARE_BLOCKS]) {
    gcm_element parts[3] = {{0}};
    RK_UNROLL
    for (int i = AES_HARDWARE_BLOCKS - 1; i >= 0; i--)
        gcm_accumulate(parts, i ? gcm_element_of(x[i]) : gcm_element_of(x[i]) ^ sum, powers[i]);
    return gcm_reduce(parts);
}

/* Hashes bytes, padding the last block with zeros. */
RK_USES_AES_CLMUL RK_NOINLINE static void gcm_hash(gcm_hardware *gcm, const uint8_t *bytes,
                                                   size_t length) {
    gcm_element sum = gcm->sum, powers[AES_HARDWARE_BLOCKS];
    size_t at = 0;
    if (length >= AES_HARDWARE_BYTES) {
        gcm_powers(powers, gcm->h);
        for (; length - at >= AES_HARDWARE_BYTES; at += AES_HARDWARE_BYTES) {
            aes_block x[AES_HARDWARE_BLOCKS];
            RK_UNROLL
            for (int i = 0; i < AES_HARDWARE_BLOCKS; i++)
                x[i] = gcm_load(bytes + at + AES_BLOCK_BYTES * i);
            sum = gcm_hash_batch(sum, powers, x);
        }
    }
    for (; at < length; at += AES_BLOCK_BYTES) {
        uint8_t spare[AES_BLOCK_BYTES];
        const aes_block block = gcm_load(aead_block(spare, bytes + at, length - at));
        sum = gcm_multiply(sum ^ gcm_element_of(block), gcm->h);
    }
    gcm->sum = sum;
}

/* Encrypts or decrypts, and hashes, every whole batch, and returns how many bytes that was. */
RK_USES_AES_CLMUL RK_NOINLINE static size_t gcm_mix_batches(gcm_hardware *restrict gcm,
                                                            const aead_piece *piece) {
    const aead_piece p = *piece;
    if (p.length < AES_HARDWARE_BYTES) return 0;
    gcm_element powers[AES_HARDWARE_BLOCKS];
    gcm_powers(powers, gcm->h);
    /* The barrier makes the choice of input or output as the ciphertext one instruction. */
    aes_block encrypts = vdupq_n_u8(p.decrypt ? 0 : 0xff);
    __asm__("" : "+w"(encrypts));
    size_t at = 0;
    for (; p.length - at >= AES_HARDWARE_BYTES; at += AES_HARDWARE_BYTES) {
        aes_block x[AES_HARDWARE_BLOCKS];
        aes_encrypt_batch(x, gcm->keys, gcm->rounds, gcm->nonce, gcm->counter);
        gcm->counter += AES_HARDWARE_BLOCKS;
        RK_UNROLL
        for (int i = 0; i < AES_HARDWARE_BLOCKS; i++) {
            const aes_block given = gcm_load(p.in + at + AES_BLOCK_BYTES * i), mixed = given ^ x[i];
            vst1q_u8(p.out + at + AES_BLOCK_BYTES * i, mixed);
            x[i] = vbslq_u8(encrypts, mixed, given);
        }
        gcm->sum = gcm_hash_batch(gcm->sum, powers, x);
    }
    return at;
}

RK_USES_AES_CLMUL RK_INLINE aes_block gcm_encrypt_block(const gcm_hardware *gcm, aes_block block) {
    RK_NO_UNROLL
    for (int round = 0; round < (int)gcm->rounds - 1; round++)
        block = aes_round(block, gcm->keys[round]);
    return aes_last_round(block, gcm->keys, gcm->rounds);
}

/* The text from `at` on, which is less than a batch. */
RK_USES_AES_CLMUL RK_INLINE void gcm_mix_rest(gcm_hardware *gcm, const aead_piece *piece,
                                              size_t at) {
    const size_t length = piece->length - at;
    if (!length) return;
    aes_block stream[AES_HARDWARE_BLOCKS];
    aes_encrypt_batch(stream, gcm->keys, gcm->rounds, gcm->nonce, gcm->counter);
    aead_mix(piece->out + at, piece->in + at, (uint8_t *)stream, length, piece->decrypt);
    gcm_hash(gcm, (const uint8_t *)stream, length);
}

/* `paired` is unused: Arm has no form of these instructions for two blocks at once. */
RK_USES_AES_CLMUL RK_NOINLINE static void gcm_on_hardware(aead_state *state,
                                                          const aead_piece *piece,
                                                          aes_rounds rounds,
                                                          RK_UNUSED bool paired) {
    gcm_hardware gcm;
    uint8_t block[AES_BLOCK_BYTES];
    gcm.rounds = rounds;
    aes_hardware_expand(gcm.keys, state->key, rounds);
    gcm.h = gcm_times_x(gcm_element_of(gcm_encrypt_block(&gcm, (aes_block){0})));
    gcm.sum = gcm_element_of(gcm_load(state->sum));
    gcm_tag_counter_block(block, state);
    gcm.nonce = vld1q_u8(block);
    gcm.counter = gcm_count(state, piece);

    gcm_hash(&gcm, piece->associated, piece->associated_length);
    gcm_mix_rest(&gcm, piece, gcm_mix_batches(&gcm, piece));

    if (piece->tag) {
        gcm_lengths_block(block, state);
        gcm_hash(&gcm, block, sizeof block);
        vst1q_u8(piece->tag, gcm_reverse((aes_block)gcm.sum) ^ gcm_encrypt_block(&gcm, gcm.nonce));
    }
    vst1q_u8(state->sum, gcm_reverse((aes_block)gcm.sum));
}

#endif
