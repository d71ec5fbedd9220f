/* AES-256 without tables, for aes256.c, in the layout of Emilia Käsper and Peter Schwabe.
 * Eight blocks are eight planes: bit j of byte k in plane i is bit i of byte k in block j. Moving
 * bytes within a block is then one byte shuffle of each plane. */
#include "../../ct.h"
#include "../../sym/aes_sbox.h"

_Static_assert(VEC_BYTES == AES_BLOCK_BYTES, "a plane is one vector");

/* The planes of eight copies of a round key. */
typedef struct {
    v32 plane[8];
} aes_round_key;

enum {
    SHIFT_ROWS,
    NEXT_ROW,
    ROW_AFTER_NEXT,
    LAST_WORD_ROTATED,
    LAST_WORD,
    ONE_WORD_ON,
    TWO_WORDS_ON
};

#ifdef RK_SIMD128
static const int8_t AES_MOVES[][16] = {
    [SHIFT_ROWS] = {0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11},
    [NEXT_ROW] = {1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12},
    [ROW_AFTER_NEXT] = {2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13},
    [LAST_WORD_ROTATED] = {13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12},
    [LAST_WORD] = {12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15},
    [ONE_WORD_ON] = {-1, -1, -1, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
    [TWO_WORDS_ON] = {-1, -1, -1, -1, -1, -1, -1, -1, 0, 1, 2, 3, 4, 5, 6, 7}};

typedef v16 aes_move;

/* Hidden from LLVM, since V8 rebuilds the mask of a constant shuffle at every use. */
RK_INLINE aes_move aes_move_of(int move) {
    return v16_load_bytes(AES_MOVES[ct_barrier32((uint32_t)move)]);
}

RK_INLINE v32 aes_apply(v32 x, aes_move move) {
    return v16_as_v32(v16_shuffle_bytes(v32_as_v16(x), move));
}
#else
/* Without a shuffle instruction, the same moves go a word, which is a column, at a time. */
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
RK_NOINLINE static void aes_transpose(v32 x[8]) {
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

/* Each word of a round key is the xor of the words up to it in the key two before, and of the
 * substituted last word of the key before. */
RK_INLINE void aes_expand_key(aes_round_key keys[AES256_ROUNDS + 1], const uint8_t key[32]) {
    const aes_move one_word_on = aes_move_of(ONE_WORD_ON), two_words_on = aes_move_of(TWO_WORDS_ON);
    for (int i = 0; i < 2; i++) {
        for (int copy = 0; copy < 8; copy++) keys[i].plane[copy] = v32_load_bytes(key + 16 * i);
        aes_transpose(keys[i].plane);
    }
    RK_NO_UNROLL
    for (int i = 2; i <= AES256_ROUNDS; i++) {
        aes_round_key word = keys[i - 1];
        aes_sub_bytes(word.plane);
        const aes_move last_word = aes_move_of(i % 2 ? LAST_WORD : LAST_WORD_ROTATED);
        RK_UNROLL
        for (int bit = 0; bit < 8; bit++) {
            v32 sums = keys[i - 2].plane[bit];
            sums = v32_xor(sums, aes_apply(sums, one_word_on));
            sums = v32_xor(sums, aes_apply(sums, two_words_on));
            keys[i].plane[bit] = v32_xor(sums, aes_apply(word.plane[bit], last_word));
        }
        if (i % 2 == 0) {
            /* The round constant 2^(i/2 - 1), in the first byte of each word. */
            v32 *plane = &keys[i].plane[i / 2 - 1];
            *plane = v32_xor(*plane, v32_splat(0xff));
        }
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

RK_INLINE void aes_encrypt_counters(uint8_t *out, const aes_round_key *keys, uint32_t first) {
    uint8_t counter[AES_BLOCK_BYTES] = {0};
    v32 x[8], blocks[8];
    counter[AES_BLOCK_BYTES - 1] = 0xff;
    const v32 last_byte = v32_load_bytes(counter);
    RK_UNROLL
    for (int bit = 0; bit < 8; bit++) {
        /* This bit of each of first, first + 1, ..., first + 7, where 8 divides first. */
        uint32_t bits = bit < 3 ? 0xf0ccaau >> 8 * bit : 0 - (first >> bit & 1);
        x[bit] = v32_xor(keys[0].plane[bit], v32_and(last_byte, v32_splat((int32_t)(bits << 24))));
    }
    RK_NO_UNROLL
    for (int round = 1; round <= AES256_ROUNDS; round++) {
        aes_sub_bytes(x);
        const aes_move shift_rows = aes_move_of(SHIFT_ROWS);
        RK_UNROLL
        for (int bit = 0; bit < 8; bit++) x[bit] = aes_apply(x[bit], shift_rows);
        if (round < AES256_ROUNDS) aes_mix_columns(x);
        RK_UNROLL
        for (int bit = 0; bit < 8; bit++) x[bit] = v32_xor(x[bit], keys[round].plane[bit]);
    }
    rk_copy(blocks, x, sizeof blocks);
    aes_transpose(blocks);
    rk_copy(out, blocks, sizeof blocks);
}
