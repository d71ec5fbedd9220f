/* Two Keccak states in NEON's 32 registers, for keccak_lanes.c.
 *
 * Neoverse cores run the SHA-3 instructions on only one of their two or four vector units. So XAR
 * and RAX1, which each stand for three plain instructions, are used. EOR3 and BCAX, which stand for
 * two, are not: the other units do that work meanwhile. */
#include "keccak_steps.h"

/* An optimisation barrier. It keeps the steps in the order written, which needs few registers. */
RK_INLINE v64 in_order(v64 a) {
    __asm__ volatile("" : "+w"(a));
    return a;
}

/* clang-format off */
#define PLAIN_CASE(n) case n: return vsriq_n_u64(sum << n, sum, 64 - n);
#define SHA3_CASE(n) case n: return vxarq_u64(a, b, 64 - n);
/* clang-format on */

/* a ^ (b rotated by 1). An addition can use any vector unit; a shift, only half of them. */
RK_INLINE v64 plain_theta(v64 a, v64 b) { return a ^ vsriq_n_u64(in_order(b + b), b, 63); }
RK_USES_SHA3 RK_INLINE v64 sha3_theta(v64 a, v64 b) { return vrax1q_u64(a, b); }

/* a ^ b, rotated. */
RK_INLINE v64 plain_rho(v64 a, v64 b, int bits) {
    const v64 sum = a ^ b;
    switch (bits) { EACH_OFFSET(PLAIN_CASE) }
    return sum;
}
RK_USES_SHA3 RK_INLINE v64 sha3_rho(v64 a, v64 b, int bits) {
    switch (bits) { EACH_OFFSET(SHA3_CASE) }
    return a ^ b;
}

RK_INLINE void keccak_rounds(keccak_lanes *state, v64 theta_of(v64, v64), v64 rho(v64, v64, int)) {
    v64 a[25];
    RK_UNROLL
    for (int i = 0; i < 25; i++) a[i] = v64_load_bytes(state->words[i]);
    RK_NO_UNROLL
    for (int round = 0; round < 24; round++) {
        v64 parity[5], theta[5], next[25];
        EACH_OF_FIVE(x) {
            const v64 three = in_order(in_order(a[x] ^ a[x + 5]) ^ a[x + 10]);
            parity[x] = in_order(in_order(three ^ a[x + 15]) ^ a[x + 20]);
        }
        /* In this order, each column's parity is used twice in a row, and then its register is
         * free. */
        EACH_OF_FIVE(i) {
            const int x = 2 * i % 5;
            theta[x] = in_order(theta_of(parity[(x + 4) % 5], parity[(x + 1) % 5]));
        }
        EACH_OF_FIVE(y) {
            v64 row[5];
            EACH_OF_FIVE(x) {
                const int from = pi_source(x, y);
                row[x] = in_order(rho(a[from], theta[from % 5], RHO[from]));
            }
            EACH_OF_FIVE(x) {
                next[x + 5 * y] = in_order(row[x] ^ in_order(row[(x + 2) % 5] & ~row[(x + 1) % 5]));
            }
        }
        RK_UNROLL
        for (int i = 0; i < 25; i++) a[i] = next[i];
        a[0] ^= v64_splat(keccak_round_constants[round]);
    }
    RK_UNROLL
    for (int i = 0; i < 25; i++) v64_store_bytes(state->words[i], a[i]);
}

RK_NOINLINE void keccak_permute_lanes(keccak_lanes *state) {
    keccak_rounds(state, plain_theta, plain_rho);
}

RK_USES_SHA3 RK_NOINLINE void keccak_permute_lanes_sha3(keccak_lanes *state) {
    keccak_rounds(state, sha3_theta, sha3_rho);
}
