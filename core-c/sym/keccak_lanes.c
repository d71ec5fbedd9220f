#include "keccak_lanes.h"

#if defined(RK_NEON)
#include "keccak_neon.h"
#elif KECCAK_LANES > 1
typedef v64 __attribute__((may_alias)) word;
RK_INLINE word word_xor(word a, word b) { return v64_xor(a, b); }
RK_INLINE word word_and_not(word a, word b) { return v64_and_not(a, b); }
RK_INLINE word word_splat(uint64_t x) { return v64_splat(x); }

RK_INLINE word word_rotate(word a, int bits) {
    /* An addition can use any vector unit; a shift has only two. */
    word left = bits == 1 ? v64_add_wrap(a, a) : v64_shl_wrap(a, bits);
    return v64_or(left, v64_shr_unsigned(a, 64 - bits));
}

#define ROUNDS_PER_PASS 1
#include "keccak_rounds.h"

RK_NOINLINE void keccak_permute_lanes(keccak_lanes *state) {
    keccak_rounds((word *)state->words, 0);
}
#else
void keccak_permute_lanes(keccak_lanes *state) { keccak_permute((uint64_t *)state->words); }
#endif

#ifdef RK_USES_AVX512
#include "keccak_avx512.h"

RK_USES_AVX512 RK_NOINLINE void keccak_permute_lanes_avx512(keccak_lanes *state) {
    _Static_assert(KECCAK_LANES == 4, "a word of the state is 256 bits");
    permute_in_registers((uint64_t *)state->words, KECCAK_LANES);
}
#endif
