/* The 24 rounds of Keccak-f[1600], written once for scalar and vector words. The including file
 * defines the type `word`; word_xor, word_and_not (a & ~b), word_rotate and word_splat; and
 * ROUNDS_PER_PASS, the rounds in one pass of the loop.
 *
 * Each round reads one array and writes the other, and gathers the next round's column parities
 * as it goes. That keeps 16 values live at most, which x86-64 can hold in registers. */
#include "keccak_steps.h"

RK_INLINE void keccak_round(word *out, const word *in, word parity[5], uint64_t constant) {
    word theta[5];
    RK_UNROLL
    for (int x = 0; x < 5; x++)
        theta[x] = word_xor(parity[(x + 4) % 5], word_rotate(parity[(x + 1) % 5], 1));

    RK_UNROLL
    for (int y = 0; y < 5; y++) {
        word row[5];
        RK_UNROLL
        for (int x = 0; x < 5; x++) {
            /* pi moves lane (x + 3y, x) to (x, y). */
            const int column = (x + 3 * y) % 5, from = column + 5 * x;
            row[x] = word_xor(in[from], theta[column]);
            if (from != 0) row[x] = word_rotate(row[x], RHO[from]);
        }
        RK_UNROLL
        for (int x = 0; x < 5; x++) {
            word lane = word_xor(row[x], word_and_not(row[(x + 2) % 5], row[(x + 1) % 5]));
            if (x == 0 && y == 0) lane = word_xor(lane, word_splat(constant));
            out[x + 5 * y] = lane;
            parity[x] = y == 0 ? lane : word_xor(parity[x], lane);
        }
    }
}

RK_INLINE void column_parities(word parity[5], const word state[25]) {
    RK_UNROLL
    for (int x = 0; x < 5; x++) {
        parity[x] = state[x];
        RK_UNROLL
        for (int y = 1; y < 5; y++) parity[x] = word_xor(parity[x], state[x + 5 * y]);
    }
}

/* Rounds `first` to 23, for an even `first`. */
RK_INLINE void keccak_rounds(word state[25], int first) {
    word other[25], parity[5], *in = state, *out = other;
    column_parities(parity, state);
    RK_NO_UNROLL
    for (int round = first; round < 24; round += ROUNDS_PER_PASS) {
        RK_UNROLL
        for (int step = 0; step < ROUNDS_PER_PASS; step++) {
            keccak_round(out, in, parity, keccak_round_constants[round + step]);
            word *written = out;
            out = in, in = written;
        }
    }
}
