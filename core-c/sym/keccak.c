#include "keccak.h"

#ifdef RK_JS_BACKEND
/* The even bits and then the odd bits, as keccak_halves.h holds a lane. Only bit 0 is even. */
#define ODD_BIT(x, i) (((uint64_t)(x) >> (i) & 1) << (32 + (i) / 2))
#define ROUND_CONSTANT(x)                                                                          \
    (((x) & 1) | ODD_BIT(x, 1) | ODD_BIT(x, 3) | ODD_BIT(x, 7) | ODD_BIT(x, 15) | ODD_BIT(x, 31) | \
     ODD_BIT(x, 63))
#else
#define ROUND_CONSTANT(x) x
#endif

/* rc(j + 7i) at bit 2^j - 1 of round i (FIPS 202, Algorithm 5). */
const uint64_t keccak_round_constants[24] = {
    ROUND_CONSTANT(0x0000000000000001), ROUND_CONSTANT(0x0000000000008082),
    ROUND_CONSTANT(0x800000000000808a), ROUND_CONSTANT(0x8000000080008000),
    ROUND_CONSTANT(0x000000000000808b), ROUND_CONSTANT(0x0000000080000001),
    ROUND_CONSTANT(0x8000000080008081), ROUND_CONSTANT(0x8000000000008009),
    ROUND_CONSTANT(0x000000000000008a), ROUND_CONSTANT(0x0000000000000088),
    ROUND_CONSTANT(0x0000000080008009), ROUND_CONSTANT(0x000000008000000a),
    ROUND_CONSTANT(0x000000008000808b), ROUND_CONSTANT(0x800000000000008b),
    ROUND_CONSTANT(0x8000000000008089), ROUND_CONSTANT(0x8000000000008003),
    ROUND_CONSTANT(0x8000000000008002), ROUND_CONSTANT(0x8000000000000080),
    ROUND_CONSTANT(0x000000000000800a), ROUND_CONSTANT(0x800000008000000a),
    ROUND_CONSTANT(0x8000000080008081), ROUND_CONSTANT(0x8000000000008080),
    ROUND_CONSTANT(0x0000000080000001), ROUND_CONSTANT(0x8000000080008008)};

#ifdef RK_JS_BACKEND
#include "keccak_halves.h"
#elif defined(RK_FREE_ROTATE)
#include "keccak_rotated.h"
#else
typedef uint64_t word;
RK_INLINE word word_xor(word a, word b) { return a ^ b; }
RK_INLINE word word_and_not(word a, word b) { return a & ~b; }
RK_INLINE word word_rotate(word a, int bits) { return a << bits | a >> (64 - bits); }
RK_INLINE word word_splat(uint64_t x) { return x; }

/* With two rounds in each pass, the two arrays end where they began, so native code needs no
 * register to point at either. In V8, the longer loop only spills more. */
#ifdef RK_JIT
#define ROUNDS_PER_PASS 1
#else
#define ROUNDS_PER_PASS 2
#endif
#include "keccak_rounds.h"

RK_INLINE void permute_from(uint64_t state[25], int first) { keccak_rounds(state, first); }
#endif

RK_NOINLINE void keccak_permute(uint64_t state[25]) { permute_from(state, 0); }
RK_NOINLINE void keccak_permute_12(uint64_t state[25]) { permute_from(state, 12); }

#ifdef RK_USES_AVX512
#include "keccak_avx512.h"

RK_USES_AVX512 RK_NOINLINE static void permute_avx512(uint64_t state[25]) {
    permute_in_registers(state, 1);
}
#endif

void keccak_permute_on(uint64_t state[25], RK_UNUSED rk_cpu cpu) {
#ifdef RK_USES_AVX512
    if (cpu_has(cpu, CPU_AVX512)) {
        permute_avx512(state);
        return;
    }
#endif
    keccak_permute(state);
}

void keccak(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length, size_t rate,
            uint8_t suffix, rk_cpu cpu) {
    uint64_t state[25] = {0};
    uint8_t *bytes = (uint8_t *)state;
    for (; in_length >= rate; in += rate, in_length -= rate) {
        for (size_t i = 0; i < rate / 8; i++) state[i] ^= load_u64(in + 8 * i);
        keccak_permute_on(state, cpu);
    }
    RK_NO_UNROLL
    for (size_t i = 0; i < in_length / 8; i++) state[i] ^= load_u64(in + 8 * i);
    RK_NO_UNROLL
    for (size_t i = in_length & ~(size_t)7; i < in_length; i++) bytes[i] ^= in[i];
    bytes[in_length] ^= suffix;
    bytes[rate - 1] ^= 0x80;
    while (out_length > 0) {
        size_t step = out_length < rate ? out_length : rate;
        keccak_permute_on(state, cpu);
        rk_copy(out, bytes, step);
        out += step, out_length -= step;
    }
}
