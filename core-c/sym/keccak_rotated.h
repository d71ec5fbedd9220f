/* The rounds of keccak_rounds.h on words, where a logical instruction can rotate an operand at
 * no cost (RK_FREE_ROTATE). The rotations of rho are deferred: each lane is stored unrotated, and
 * the instructions that read it apply the rotation. */
#include "keccak_steps.h"

RK_INLINE uint64_t rotated(uint64_t a, int bits) { return a << (bits & 63) | a >> (-bits & 63); }

/* a ^ rotated(b). Without the barrier, a compiler regroups the xors so that both operands need
 * rotating. */
RK_INLINE uint64_t xor_rotated(uint64_t a, uint64_t b, int bits) {
    return ct_barrier64(a ^ rotated(b, bits));
}

/* Between rounds, lane (x, y) still lacks a rotation by this many bits. */
RK_INLINE int behind(int x, int y) { return RHO[pi_source(x % 5, y)]; }

RK_INLINE void keccak_round(uint64_t a[25], uint64_t constant) {
    uint64_t parity[5], theta[5], b[25];
    EACH_OF_FIVE(x) {
        parity[x] = a[x];
        EACH_OF_FIVE(y) {
            if (y) parity[x] = xor_rotated(parity[x], a[x + 5 * y], behind(x, y) - behind(x, 0));
        }
    }
    EACH_OF_FIVE(x) {
        const uint64_t left = rotated(parity[(x + 4) % 5], behind(x + 4, 0));
        theta[x] = xor_rotated(left, parity[(x + 1) % 5], behind(x + 1, 0) + 1);
    }
    EACH_OF_FIVE(x) {
        EACH_OF_FIVE(y) b[x + 5 * y] = xor_rotated(theta[x], a[x + 5 * y], behind(x, y));
    }
    EACH_OF_FIVE(y) {
        EACH_OF_FIVE(x) {
            const uint64_t next = b[pi_source((x + 1) % 5, y)], last = b[pi_source((x + 2) % 5, y)];
            const uint64_t term = last & ~rotated(next, behind(x + 1, y) - behind(x + 2, y));
            a[x + 5 * y] = xor_rotated(b[pi_source(x, y)], ct_barrier64(term),
                                       behind(x + 2, y) - behind(x, y));
        }
    }
    a[0] ^= constant;
}

RK_INLINE void permute_from(uint64_t state[25], int first) {
    uint64_t a[25];
    RK_UNROLL
    for (int i = 0; i < 25; i++) a[i] = rotated(state[i], -behind(i % 5, i / 5));
    RK_NO_UNROLL
    for (int round = first; round < 24; round++) keccak_round(a, keccak_round_constants[round]);
    RK_UNROLL
    for (int i = 0; i < 25; i++) state[i] = rotated(a[i], behind(i % 5, i / 5));
}
