/* Keccak-f[1600] for the js backend, where words have 32 bits. A lane is held as its even bits and
 * its odd bits, so that rotating it is one rotation of each half. */

typedef struct {
    uint32_t even, odd;
} word;

RK_INLINE word word_xor(word a, word b) { return (word){a.even ^ b.even, a.odd ^ b.odd}; }
RK_INLINE word word_and_not(word a, word b) { return (word){a.even & ~b.even, a.odd & ~b.odd}; }

/* x is a round constant, which ROUND_CONSTANT has already split. */
RK_INLINE word word_splat(uint64_t x) { return (word){(uint32_t)x, (uint32_t)(x >> 32)}; }

RK_INLINE uint32_t rotate_half(uint32_t a, int bits) {
    return a << (bits & 31) | a >> (-bits & 31);
}

RK_INLINE word word_rotate(word a, int bits) {
    if (bits % 2) return (word){rotate_half(a.odd, bits / 2 + 1), rotate_half(a.even, bits / 2)};
    return (word){rotate_half(a.even, bits / 2), rotate_half(a.odd, bits / 2)};
}

#define ROUNDS_PER_PASS 2
#include "keccak_rounds.h"

/* A bit's index in a lane has six binary digits, of which the highest chooses the half. This
 * permutes the bits by swapping that digit of each index with digit i. It is its own inverse. */
RK_INLINE word exchange_digit(word a, int i) {
    static const uint32_t WHERE_CLEAR[5] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0xffff};
    const uint32_t change = (a.even >> (1 << i) ^ a.odd) & WHERE_CLEAR[i];
    return (word){a.even ^ change << (1 << i), a.odd ^ change};
}

/* Each exchange moves one digit down a place, and the lowest ends by choosing the half. */
RK_INLINE word split(const uint64_t *lane) {
    word a = {load_u32(lane), load_u32((const uint8_t *)lane + 4)};
    RK_UNROLL
    for (int i = 4; i >= 0; i--) a = exchange_digit(a, i);
    return a;
}

RK_INLINE void join(uint64_t *lane, word a) {
    RK_UNROLL
    for (int i = 0; i < 5; i++) a = exchange_digit(a, i);
    store_u32(lane, a.even);
    store_u32((uint8_t *)lane + 4, a.odd);
}

/* The state lives at a constant address, where an engine needs no checks of bounds. The translator
 * sets this room aside above the stack, and the binding wipes the two together. */
extern word working[2][25] __asm__("__stack_high");
_Static_assert(sizeof working <= RK_JS_STATIC_BYTES, "the translator must set more room aside");

/* Keeps `working` in memory. An engine would spill its 50 halves, and then move them at each pass.
 */
RK_INLINE void keep_in_memory(void) { __asm__ volatile("" : : "r"(working) : "memory"); }

RK_INLINE void permute_from(uint64_t state[25], int first) {
    RK_NO_UNROLL
    for (int i = 0; i < 25; i++) working[0][i] = split(&state[i]);
    RK_NO_UNROLL
    for (int round = first; round < 24; round += ROUNDS_PER_PASS) {
        RK_UNROLL
        for (int step = 0; step < ROUNDS_PER_PASS; step++) {
            /* Reading the state again for its parities is cheaper than keeping ten more values. */
            word parity[5];
            keep_in_memory();
            column_parities(parity, working[step]);
            keep_in_memory();
            keccak_round(working[1 - step], working[step], parity,
                         keccak_round_constants[round + step]);
        }
    }
    keep_in_memory();
    RK_NO_UNROLL
    for (int i = 0; i < 25; i++) join(&state[i], working[0][i]);
}
