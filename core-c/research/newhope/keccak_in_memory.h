/* A round of Keccak-f[1600] in the fewest instructions, for chacha20.c, whose loop is bound by
 * their number. sym/keccak_rounds.h gathers the parities as it goes, which has less latency and is
 * faster on its own, but spills. Here they are read back from memory, and 12 values are live at
 * most. */
#include "../../sym/keccak_steps.h"

enum { KECCAK_ROUNDS = 24 };

RK_INLINE uint64_t rotate_lane(uint64_t a, int bits) { return a << bits | a >> (-bits & 63); }

/* Stops the compiler from carrying lanes in registers past this point, and so spilling them. */
RK_INLINE void leave_in_memory(uint64_t *lanes) { __asm__("" : "+m"(*(uint64_t (*)[25])lanes)); }

/* last_row holds lanes 20 to 24 of `in`, and then of `out`. */
RK_INLINE void keccak_round_in_memory(uint64_t out[25], uint64_t in[25], uint64_t last_row[5],
                                      uint64_t constant) {
    uint64_t parity[5], theta[5];
    RK_UNROLL
    for (int x = 0; x < 5; x++)
        parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ last_row[x];
    RK_UNROLL
    for (int x = 0; x < 5; x++)
        theta[x] = parity[(x + 4) % 5] ^ rotate_lane(parity[(x + 1) % 5], 1);
    leave_in_memory(in);

    RK_UNROLL
    for (int y = 0; y < 5; y++) {
        uint64_t row[5];
        RK_UNROLL
        for (int x = 0; x < 5; x++) {
            /* pi moves lane (x + 3y, x) to (x, y). */
            const int column = (x + 3 * y) % 5, from = column + 5 * x;
            row[x] = rotate_lane(in[from] ^ theta[column], RHO[from]);
        }
        RK_UNROLL
        for (int x = 0; x < 5; x++) {
            const uint64_t lane = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
            out[x + 5 * y] = x + y == 0 ? lane ^ constant : lane;
            if (y == 4) last_row[x] = lane;
        }
    }
    leave_in_memory(out);
}
