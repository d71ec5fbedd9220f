/* Nothing but Keccak permutations: the floor under an ML-KEM exchange. */
#include "permute.h"
#include "sym/keccak_lanes.h"

uint32_t permute_singly(uint32_t count) {
    uint64_t state[25];
    for (int i = 0; i < 25; i++) state[i] = count;
    for (uint32_t done = 0; done < count; done++) keccak_permute(state);
    return (uint32_t)state[0];
}

uint32_t permute_in_lanes(uint32_t count) {
    keccak_lanes state;
    for (int i = 0; i < 25; i++)
        for (int lane = 0; lane < KECCAK_LANES; lane++) state.words[i][lane] = count;
    for (uint32_t done = 0; done < count; done += KECCAK_LANES) keccak_permute_lanes(&state);
    return (uint32_t)state.words[0][0];
}
