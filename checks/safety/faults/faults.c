/* One fault to an operation. Each check must report those of its kind, and no other. */
#include "ct.h"
#include "faults_ops.h"
#include "sym/keccak.h"

#define OPERATION(name) int32_t rk_##name(uint8_t *out, const uint8_t *key)

OPERATION(sound) {
    sha3_256(out, key, 32, CPU_PLAIN);
    ct_move(out, key, 32, ct_mask_differ(key, key + 16, 16));
    return 0;
}

OPERATION(secret_branch) {
    rk_copy(out, key, 32);
    if (key[0] & 1) sha3_256(out, key, 32, CPU_PLAIN);
    return 0;
}

static const uint8_t table[256] = {3, 1, 4, 1, 5, 9, 2, 6, [255] = 1};

OPERATION(secret_index) {
    for (size_t i = 0; i < 32; i++) out[i] = table[key[i]];
    return 0;
}

/* A conditional move natively, which is sound; a `select` in WASM, which an engine may branch on.
 */
OPERATION(secret_select) {
    rk_copy(out, key, 32);
    uint64_t a = load_u64(key), b = load_u64(key + 8);
    store_u64(out, a < b ? a : b);
    return 0;
}

/* KyberSlash. */
OPERATION(secret_division) {
    rk_copy(out, key, 32);
    store_u32(out, (load_u32(key) * 2 + 1664) / ct_barrier32(3329));
    return 0;
}

static void branch_on_declared_seed(uint8_t *out, const uint8_t *key) {
    uint8_t seed[32];
    sha3_256(seed, key, 32, CPU_PLAIN);
    ct_declassify(PUBLIC_MATRIX_SEED, seed, 32);
    for (size_t i = 0; i < 32; i++) out[i] = table[seed[i]];
}

OPERATION(declared_seed) {
    branch_on_declared_seed(out, key);
    return 0;
}

/* Declaring one value must not excuse another. */
OPERATION(index_beside_seed) {
    branch_on_declared_seed(out, key);
    out[0] = table[key[0]];
    return 0;
}

OPERATION(deep_stack) {
    uint8_t frame[32768];
    shake256(frame, sizeof frame, key, 32, CPU_PLAIN);
    sha3_256(out, frame, sizeof frame, CPU_PLAIN);
    return 0;
}

OPERATION(overread) {
    sha3_256(out, key, 33, CPU_PLAIN);
    return 0;
}

OPERATION(signed_overflow) {
    rk_copy(out, key, 32);
    store_u32(out, (uint32_t)((int32_t)load_u32(key) * 3329));
    return 0;
}

OPERATION(targets_differ) {
    rk_copy(out, key, 32);
#ifdef __AVX2__
    out[31] ^= key[7] | 1;
#endif
    return 0;
}

OPERATION(output_unwritten) {
    rk_copy(out, key, 31);
    return 0;
}

OPERATION(failure_releases_secret) {
    rk_copy(out, key, 32);
    return 1;
}

/* These are at fault on only one side of a test for an optional feature. */
#define ON_ONE_SIDE(name, with, without)                                     \
    int32_t rk_##name(uint8_t *out, const uint8_t *key, rk_cpu cpu) {        \
        return (cpu_has(cpu, CPU_AES) ? rk_##with : rk_##without)(out, key); \
    }

ON_ONE_SIDE(index_with_aes, secret_index, sound)
ON_ONE_SIDE(index_without_aes, sound, secret_index)
ON_ONE_SIDE(deep_with_aes, deep_stack, sound)
ON_ONE_SIDE(deep_without_aes, sound, deep_stack)
