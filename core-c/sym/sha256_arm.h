/* SHA-256's compression function with Arm's instructions for it, for sha256.c. */
#include "../vec/neon_intrinsics.h"

RK_USES_SHA256 static void sha256_instructions(uint32_t hash[8], const uint8_t *block) {
    uint32x4_t abcd = vld1q_u32(hash), efgh = vld1q_u32(hash + 4);
    /* The last sixteen words of the schedule, in a ring of four registers. */
    uint32x4_t w[4];
    RK_UNROLL
    for (size_t i = 0; i < ROUNDS / 4; i++) {
        if (i < 4) {
            w[i] = (uint32x4_t)vrev32q_u8(vld1q_u8(block + 16 * i));
        } else {
            const uint32x4_t oldest = vsha256su0q_u32(w[i & 3], w[(i + 1) & 3]);
            w[i & 3] = vsha256su1q_u32(oldest, w[(i + 2) & 3], w[(i + 3) & 3]);
        }
        const uint32x4_t sums = w[i & 3] + vld1q_u32(ROUND_CONSTANTS + 4 * i), before = abcd;
        abcd = vsha256hq_u32(abcd, efgh, sums);
        efgh = vsha256h2q_u32(efgh, before, sums);
    }
    vst1q_u32(hash, vld1q_u32(hash) + abcd);
    vst1q_u32(hash + 4, vld1q_u32(hash + 4) + efgh);
}
