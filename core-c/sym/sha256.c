/* SHA-256, with the CPU's instructions for it where it has them. */
#include "sha2.h"
#include "sha2_tables.h"

typedef uint32_t word;
RK_INLINE word load_word(const uint8_t *bytes) { return __builtin_bswap32(load_u32(bytes)); }

/* FIPS 180-4, section 4.1.2. */
#define BIG_SIGMA_0 2, 13, 22
#define BIG_SIGMA_1 6, 11, 25
#define SMALL_SIGMA_0 7, 18, 3
#define SMALL_SIGMA_1 17, 19, 10
#define ROUNDS 64
#define ROUND_CONSTANTS sha256_round_constants
#include "sha2_rounds.h"

#if defined(__wasm_simd128__) && !defined(RK_PORTABLE)
#include "sha256_simd128.h"
#define SOFTWARE_ROUNDS sha256_vector_rounds
#else
#define SOFTWARE_ROUNDS sha2_rounds
#endif

#ifdef RK_USES_SHA256
#include SHA256_HARDWARE
#endif

static void compress(sha2_chain *chain, const uint8_t *block, rk_cpu cpu) {
#ifdef RK_USES_SHA256
    if (cpu_has(cpu, CPU_SHA256)) {
        sha256_instructions(chain->narrow, block);
        return;
    }
#endif
    (void)cpu;
    SOFTWARE_ROUNDS(chain->narrow, block);
}

enum { BLOCK_BYTES = SHA2_BLOCK_WORDS * sizeof(word) };

const sha2_function sha256_function = {SHA256_BYTES, BLOCK_BYTES, &sha256_initial, compress};
