/* The sliced form of aes.h, which has no tables, in the layout of Emilia Käsper and Peter Schwabe.
 * Eight blocks are eight planes: bit j of byte k in plane i is bit i of byte k in block j. Moving
 * bytes within a block is then one byte shuffle of each plane. A 32-byte vector holds two planes,
 * the first for the even blocks of a batch and the second for the odd. */
#ifndef RK_SYM_AES_BITSLICED_H
#define RK_SYM_AES_BITSLICED_H

#include "../ct.h"
#include "aes_sbox.h"
#include "aes_sizes.h"

enum { AES_SLICED_BYTES = 8 * VEC_BYTES };

/* The planes of eight copies of a round key. */
typedef struct {
    v32 plane[8];
} aes_sliced_key;

enum {
    SHIFT_ROWS,
    NEXT_ROW,
    ROW_AFTER_NEXT,
    LAST_WORD_ROTATED,
    LAST_WORD,
    LAST_WORD_REVERSED, /* and the others cleared */
    ONE_WORD_ON,
    TWO_WORDS_ON
};

#ifdef VEC_REGISTERS
static const int8_t AES_MOVES[][16] = {
    [SHIFT_ROWS] = {0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11},
    [NEXT_ROW] = {1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12},
    [ROW_AFTER_NEXT] = {2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13},
    [LAST_WORD_ROTATED] = {13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12},
    [LAST_WORD] = {12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15},
    [LAST_WORD_REVERSED] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 15, 14, 13, 12},
    [ONE_WORD_ON] = {-1, -1, -1, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
    [TWO_WORDS_ON] = {-1, -1, -1, -1, -1, -1, -1, -1, 0, 1, 2, 3, 4, 5, 6, 7}};

typedef v16 aes_move;

/* Hidden from LLVM, since V8 rebuilds the mask of a constant shuffle at every use. */
RK_INLINE aes_move aes_move_of(int move) {
    return v16_load_halves((const uint8_t *)AES_MOVES[ct_barrier32((uint32_t)move)], 0);
}

RK_INLINE v32 aes_apply(v32 x, aes_move move) {
    return v16_as_v32(v16_shuffle_bytes(v32_as_v16(x), move));
}
#else
/* Without a shuffle instruction, the same moves go a word, which is a column, at a time. */
_Static_assert(VEC_BYTES == AES_BLOCK_BYTES, "a vector is four columns");

typedef int aes_move;

RK_INLINE aes_move aes_move_of(int move) { return move; }

RK_INLINE uint32_t aes_moved_column(const uint32_t w[4], size_t i, aes_move move) {
    switch (move) {
    case SHIFT_ROWS:
        return (w[i] & 0xff) | (w[(i + 1) % 4] & 0xff00) | (w[(i + 2) % 4] & 0xff0000) |
               (w[(i + 3) % 4] & 0xff000000);
    case NEXT_ROW:
        return w[i] >> 8 | w[i] << 24;
    case ROW_AFTER_NEXT:
        return w[i] >> 16 | w[i] << 16;
    case LAST_WORD_ROTATED:
        return w[3] >> 8 | w[3] << 24;
    case LAST_WORD:
        return w[3];
    case LAST_WORD_REVERSED:
        return i < 3 ? 0 : __builtin_bswap32(w[3]);
    case ONE_WORD_ON:
        return i < 1 ? 0 : w[i - 1];
    default:
        return i < 2 ? 0 : w[i - 2];
    }
}

RK_INLINE v32 aes_apply(v32 x, aes_move move) {
    uint32_t columns[4];
    v32_store_bytes(columns, x);
    RETURN_LANES(v32, (int32_t)aes_moved_column(columns, i, move));
}
#endif

/* At each byte position, transposes the 8 x 8 bits of eight vectors: blocks to planes, or back. */
RK_NOINLINE RK_UNUSED static void aes_transpose(v32 x[8]) {
    RK_UNROLL
    for (int level = 0; level < 3; level++) {
        const int gap = 1 << level;
        const v32 mask = v32_splat((int32_t)(UINT32_MAX / ((1u << gap) + 1)));
        RK_UNROLL
        for (int i = 0; i < 8; i++) {
            if (i & gap) continue;
            v32 swapped = v32_and(v32_xor(v32_shr_unsigned(x[i], gap), x[i + gap]), mask);
            x[i + gap] = v32_xor(x[i + gap], swapped);
            x[i] = v32_xor(x[i], v32_shl_wrap(swapped, gap));
        }
    }
}

/* One block, in each 16 bytes of a vector. */
RK_INLINE v32 aes_load_block(const uint8_t block[AES_BLOCK_BYTES]) {
    return v16_as_v32(v16_load_halves(block, 0));
}

/* Each word of a round key is the xor of the words up to it one key's length before, and of the
 * substituted last word of the round key before. */
RK_INLINE void aes_sliced_expand(aes_sliced_key *keys, const uint8_t *key, aes_rounds rounds) {
    const aes_move one_word_on = aes_move_of(ONE_WORD_ON), two_words_on = aes_move_of(TWO_WORDS_ON);
    const int given = aes_key_blocks(rounds);
    uint32_t constant = 1;
    for (int i = 0; i < given; i++) {
        const v32 block = aes_load_block(key + AES_BLOCK_BYTES * i);
        for (int copy = 0; copy < 8; copy++) keys[i].plane[copy] = block;
        aes_transpose(keys[i].plane);
    }
    RK_NO_UNROLL
    for (int i = given; i <= (int)rounds; i++) {
        const bool starts_key = (i & (given - 1)) == 0;
        aes_sliced_key word = keys[i - 1];
        aes_sub_bytes(word.plane);
        const aes_move last_word = aes_move_of(starts_key ? LAST_WORD_ROTATED : LAST_WORD);
        RK_UNROLL
        for (int bit = 0; bit < 8; bit++) {
            v32 sums = keys[i - given].plane[bit];
            sums = v32_xor(sums, aes_apply(sums, one_word_on));
            sums = v32_xor(sums, aes_apply(sums, two_words_on));
            keys[i].plane[bit] = v32_xor(sums, aes_apply(word.plane[bit], last_word));
        }
        if (!starts_key) continue;
        /* Each bit of the round constant flips its plane, in the first byte of each word. */
        for (uint32_t bits = constant; bits; bits &= bits - 1) {
            v32 *plane = &keys[i].plane[__builtin_ctz(bits)];
            *plane = v32_xor(*plane, v32_splat(0xff));
        }
        constant = aes_next_constant(constant);
    }
}

/* Row r becomes 2 * (a[r] + a[r+1]) + a[r+1] + (a[r+2] + a[r+3]). Doubling moves each plane up by
 * one, and folds the top plane back in where 0x1b has a bit. */
RK_INLINE void aes_mix_columns(v32 x[8]) {
    const aes_move next_row = aes_move_of(NEXT_ROW), row_after_next = aes_move_of(ROW_AFTER_NEXT);
    const v32 top = v32_xor(x[7], aes_apply(x[7], next_row));
    v32 below = v32_splat(0);
    RK_UNROLL
    for (int bit = 0; bit < 8; bit++) {
        v32 next = aes_apply(x[bit], next_row), pair = v32_xor(x[bit], next);
        v32 doubled = 0x1b >> bit & 1 ? v32_xor(below, top) : below;
        x[bit] = v32_xor(v32_xor(doubled, next), aes_apply(pair, row_after_next));
        below = pair;
    }
}

RK_INLINE void aes_counter_blocks(v32 blocks[8], const uint8_t nonce[AES_NONCE_BYTES],
                                  uint32_t first) {
    static const int32_t block_of_lane[8] = {0, 0, 0, 0, 1, 1, 1, 1};
    uint8_t padded[AES_BLOCK_BYTES] = {0};
    rk_copy(padded, nonce, AES_NONCE_BYTES);
    const v32 fixed = aes_load_block(padded);
    const aes_move big_endian = aes_move_of(LAST_WORD_REVERSED);
    v32 counter = v32_add_wrap(v32_splat((int32_t)first), v32_load_const(block_of_lane));
    RK_NO_UNROLL
    for (int i = 0; i < 8; i++) {
        blocks[i] = v32_xor(fixed, aes_apply(counter, big_endian));
        counter = v32_add_wrap(counter, v32_splat(VEC_BYTES / AES_BLOCK_BYTES));
    }
}

/* Encrypts any batch of blocks, in place. */
RK_INLINE void aes_sliced_encrypt(v32 blocks[8], const aes_sliced_key *keys, aes_rounds rounds) {
    v32 x[8];
    aes_transpose(blocks);
    RK_UNROLL
    for (int bit = 0; bit < 8; bit++) x[bit] = v32_xor(blocks[bit], keys[0].plane[bit]);
    RK_NO_UNROLL
    for (int round = 1; round <= (int)rounds; round++) {
        aes_sub_bytes(x);
        const aes_move shift_rows = aes_move_of(SHIFT_ROWS);
        RK_UNROLL
        for (int bit = 0; bit < 8; bit++) x[bit] = aes_apply(x[bit], shift_rows);
        if (round < (int)rounds) aes_mix_columns(x);
        RK_UNROLL
        for (int bit = 0; bit < 8; bit++) x[bit] = v32_xor(x[bit], keys[round].plane[bit]);
    }
    rk_copy(blocks, x, sizeof x);
    aes_transpose(blocks);
}

RK_INLINE void aes_sliced_counters(uint8_t out[AES_SLICED_BYTES], const aes_sliced_key *keys,
                                   aes_rounds rounds, const uint8_t nonce[AES_NONCE_BYTES],
                                   uint32_t first) {
    v32 blocks[8];
    aes_counter_blocks(blocks, nonce, first);
    aes_sliced_encrypt(blocks, keys, rounds);
    rk_copy(out, blocks, sizeof blocks);
}

#endif
