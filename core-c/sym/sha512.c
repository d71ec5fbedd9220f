/* SHA-512, and SHA-384, which starts from other words and keeps six of the eight. */
#include "sha2.h"
#include "sha2_tables.h"

typedef uint64_t word;
RK_INLINE word load_word(const uint8_t *bytes) { return __builtin_bswap64(load_u64(bytes)); }

/* FIPS 180-4, section 4.1.3. */
#define BIG_SIGMA_0 28, 34, 39
#define BIG_SIGMA_1 14, 18, 41
#define SMALL_SIGMA_0 1, 8, 7
#define SMALL_SIGMA_1 19, 61, 6
#define ROUNDS 80
#define ROUND_CONSTANTS sha512_round_constants
#include "sha2_rounds.h"

static void compress(sha2_chain *chain, const uint8_t *block, rk_cpu cpu) {
    (void)cpu;
    sha2_rounds(chain->wide, block);
}

enum { BLOCK_BYTES = SHA2_BLOCK_WORDS * sizeof(word) };

const sha2_function sha384_function = {SHA384_BYTES, BLOCK_BYTES, &sha384_initial, compress};
const sha2_function sha512_function = {SHA512_BYTES, BLOCK_BYTES, &sha512_initial, compress};
