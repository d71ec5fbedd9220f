/* The known answer that Keccak gives before the addon trusts its optional instructions. */
#include "keccak_lanes.h"
#include "mlkem_ops.h"

/* Entry j is the checksum of Keccak-f[1600](j, 0, ..., 0). */
static const uint64_t CHECKSUMS[] = {0x7332e3d83dc23d7c, 0x812fffc98ffe683f, 0xf2699a0ab115b4d4,
                                     0x31842b453d89b1db};
_Static_assert(KECCAK_LANES <= sizeof CHECKSUMS / sizeof *CHECKSUMS, "each lane has an answer");

/* The factors are odd, so a change to any one word changes the sum. */
static uint64_t checksum(const uint64_t *words, size_t stride) {
    uint64_t sum = 0;
    RK_NO_UNROLL
    for (size_t i = 0; i < 25; i++) sum += (2 * i + 1) * words[i * stride];
    return sum;
}

bool keccak_gives_known_answer(rk_cpu cpu) {
    uint64_t alone[25] = {0};
    keccak_lanes lanes = {0};
    for (size_t j = 0; j < KECCAK_LANES; j++) lanes.words[0][j] = j;
    keccak_permute_on(alone, cpu);
    keccak_permute_lanes_on(&lanes, cpu);
    for (size_t j = 0; j < KECCAK_LANES; j++)
        if (checksum((const uint64_t *)lanes.words + j, KECCAK_LANES) != CHECKSUMS[j]) return false;
    return checksum(alone, 1) == CHECKSUMS[0];
}
