/* What every file of the core shares. The core is freestanding: no libc, no allocation and no
 * mutable globals. */
#ifndef RK_BASE_H
#define RK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the core assumes little-endian words");

/* Properties of the target that do not concern vectors. vec/vec.h lists those that do.
 *
 *   RK_JIT          The output is compiled again, by wasm-opt and then by a JavaScript engine.
 *   RK_JS_BACKEND   The code is for the js backend, which has one thread and 32-bit words, and
 *                   checks the bounds of each address that is not a constant.
 *                   tools/wasm/translate.mjs defines it.
 *   RK_PRODUCT128   A product of two 64-bit words into 128 bits needs no helper library.
 *   RK_FREE_ROTATE  A logical instruction can rotate one operand at no cost, and there are 30
 *                   integer registers. */
#if defined(__wasm__)
#define RK_JIT 1
#elif defined(__SIZEOF_INT128__)
#define RK_PRODUCT128 1
#endif

#ifdef __aarch64__
#define RK_FREE_ROTATE 1
#endif

#define RK_INLINE static inline __attribute__((always_inline))
#define RK_NOINLINE __attribute__((noinline))
#define RK_UNUSED __attribute__((unused))
#define RK_ALIGNED __attribute__((aligned(32)))
#define RK_PRAGMA(text) _Pragma(#text)

/* Unrolls the next loop completely, or keeps it rolled. */
#ifdef __clang__
#define RK_UNROLL RK_PRAGMA(clang loop unroll(full))
#define RK_NO_UNROLL RK_PRAGMA(clang loop unroll(disable))
#else
#define RK_UNROLL RK_PRAGMA(GCC unroll 32)
#define RK_NO_UNROLL RK_PRAGMA(GCC unroll 1)
#endif

/* For a loop that clang would give gathers or masked loads. The timing checks refuse those, since
 * they cannot see the addresses. */
#if defined(__clang__) && !defined(RK_JIT)
#define RK_NO_VECTORIZE RK_PRAGMA(clang loop vectorize(disable))
#else
#define RK_NO_VECTORIZE
#endif

#define rk_copy __builtin_memcpy
#define rk_zero(bytes, length) __builtin_memset(bytes, 0, length)

RK_INLINE uint32_t load_u32(const void *bytes) {
    uint32_t word;
    rk_copy(&word, bytes, sizeof word);
    return word;
}

RK_INLINE uint64_t load_u64(const void *bytes) {
    uint64_t word;
    rk_copy(&word, bytes, sizeof word);
    return word;
}

RK_INLINE void store_u32(void *bytes, uint32_t word) { rk_copy(bytes, &word, sizeof word); }

RK_INLINE void store_u64(void *bytes, uint64_t word) { rk_copy(bytes, &word, sizeof word); }

#endif
