/* What the ciphers of aead.h share: each xors a key stream, and hashes the ciphertext in blocks. */
#ifndef RK_SYM_AEAD_STREAM_H
#define RK_SYM_AEAD_STREAM_H

#include "../vec/vec.h"
#include "aead.h"

enum { AEAD_BLOCK_BYTES = 16 };

/* As many bytes as one register holds, at any alignment. It is not a v32, which may be an array,
 * because it must be read with one volatile load. */
#ifdef VEC_REGISTERS
typedef uint32_t __attribute__((vector_size(VEC_BYTES), may_alias, aligned(1))) aead_chunk;
#else
typedef uint32_t __attribute__((may_alias, aligned(1))) aead_chunk;
#endif

/* Writes in ^ stream to `out`, and replaces the stream with the ciphertext, which is `in` when
 * decrypting and `out` when encrypting. The hash then reads this private copy, which no other
 * thread can change. */
RK_INLINE void aead_mix(uint8_t *out, const volatile uint8_t *in, uint8_t *stream, size_t length,
                        bool decrypt) {
    size_t at = 0;
    RK_NO_UNROLL
    for (; at + sizeof(aead_chunk) <= length; at += sizeof(aead_chunk)) {
        aead_chunk *kept = (aead_chunk *)(stream + at);
        const aead_chunk given = *(const volatile aead_chunk *)(in + at), mixed = given ^ *kept;
        *(aead_chunk *)(out + at) = mixed;
        *kept = decrypt ? given : mixed;
    }
    RK_NO_UNROLL
    for (; at < length; at++) {
        const uint8_t given = in[at], mixed = given ^ stream[at];
        out[at] = mixed;
        stream[at] = decrypt ? given : mixed;
    }
}

/* The block that starts at `bytes`. If fewer than 16 are left, it is a copy in `spare`, padded with
 * zeros. The loop is volatile to keep it from becoming a call of memcpy, which is slower. */
RK_INLINE const uint8_t *aead_block(uint8_t spare[AEAD_BLOCK_BYTES], const uint8_t *bytes,
                                    size_t left) {
    if (left >= AEAD_BLOCK_BYTES) return bytes;
    rk_zero(spare, AEAD_BLOCK_BYTES);
    RK_NO_UNROLL
    for (size_t i = 0; i < left; i++) spare[i] = ((const volatile uint8_t *)bytes)[i];
    return spare;
}

/* Adds a piece to the counts, and returns how many bytes of text came before it. */
RK_INLINE uint64_t aead_count(aead_state *state, const aead_piece *piece) {
    const uint64_t before = load_u64(state->text_bytes);
    store_u64(state->associated_bytes,
              load_u64(state->associated_bytes) + piece->associated_length);
    store_u64(state->text_bytes, before + piece->length);
    return before;
}

RK_INLINE size_t aead_least(size_t a, size_t b) { return a < b ? a : b; }

#endif
