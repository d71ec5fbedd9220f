/* Arithmetic on numbers of `count` 64-bit words, lowest first, for a constant count.
 *
 *   add_words      out = a + b. It returns `top` plus the carry from the last word.
 *   sub_words      out = a - b. It returns `top` minus the borrow, and count must be even.
 *   word_product   a * b, for single words. It returns the lower word, and stores the upper.
 *
 * out may be a or b. C cannot name the carry flag, so only targets that have code here get these
 * functions, and the capability RK_CARRY_CHAINS. Each of them also has RK_PRODUCT128. */
#ifndef RK_ARITH_CARRY_H
#define RK_ARITH_CARRY_H

#include "../base.h"

/* The largest count. The loops name it because, under a sanitizer, clang unrolls them before it
 * knows the count, and would go on for thousands of words. */
enum { MAX_CHAIN = 12 };

#if defined(__x86_64__)
#define RK_CARRY_CHAINS 1
#include <immintrin.h>

/* gcc keeps a chain of carries in the flag only if each result goes to a variable of its own. */
RK_INLINE uint64_t add_words(uint64_t *out, const uint64_t *a, const uint64_t *b, int count,
                             uint64_t top) {
    unsigned char carry = 0;
    RK_UNROLL
    for (int i = 0; i < MAX_CHAIN && i < count; i++) {
        unsigned long long word;
        carry = _addcarry_u64(carry, a[i], b[i], &word);
        out[i] = word;
    }
    unsigned long long last;
    _addcarry_u64(carry, top, 0, &last);
    return last;
}

RK_INLINE uint64_t sub_words(uint64_t *out, const uint64_t *a, const uint64_t *b, int count,
                             uint64_t top) {
    unsigned char borrow = 0;
    RK_UNROLL
    for (int i = 0; i < MAX_CHAIN && i < count; i++) {
        unsigned long long word;
        borrow = _subborrow_u64(borrow, a[i], b[i], &word);
        out[i] = word;
    }
    unsigned long long last;
    _subborrow_u64(borrow, top, 0, &last);
    return last;
}

#elif defined(__aarch64__)
#define RK_CARRY_CHAINS 1

/* Clang 14 takes three or four instructions for each word of a chain, written with 128-bit sums.
 * These take two. They work on words i and i + 1, and keep the carry in `bit` between pairs. */
#define RK_ON_PAIR(text, bit_in)                                                              \
    __asm__(text                                                                              \
            : "=&r"(low), "=r"(high), "=r"(bit)                                               \
            : "rZ"(a[i]), "rZ"(b[i]), "rZ"(whole ? a[i + 1] : 0), "rZ"(whole ? b[i + 1] : 0), \
              bit_in                                                                          \
            : "cc")

RK_INLINE uint64_t add_words(uint64_t *out, const uint64_t *a, const uint64_t *b, int count,
                             uint64_t top) {
    uint64_t low, high, bit = 0;
    RK_UNROLL
    for (int i = 0; i < MAX_CHAIN && i < count; i += 2) {
        const bool whole = i + 1 < count;
        if (i == 0)
            RK_ON_PAIR("adds %0, %x3, %x4\n adcs %1, %x5, %x6\n cset %2, cs", "i"(0));
        else
            RK_ON_PAIR("cmp %7, #1\n adcs %0, %x3, %x4\n adcs %1, %x5, %x6\n cset %2, cs",
                       "r"(bit));
        out[i] = low;
        if (!whole) return top + high;
        out[i + 1] = high;
    }
    return top + bit;
}

RK_INLINE uint64_t sub_words(uint64_t *out, const uint64_t *a, const uint64_t *b, int count,
                             uint64_t top) {
    const bool whole = true;
    uint64_t low, high, bit = 0;
    RK_UNROLL
    for (int i = 0; i < MAX_CHAIN && i < count; i += 2) {
        if (i == 0)
            RK_ON_PAIR("subs %0, %x3, %x4\n sbcs %1, %x5, %x6\n cset %2, cc", "i"(0));
        else
            RK_ON_PAIR("cmp xzr, %7\n sbcs %0, %x3, %x4\n sbcs %1, %x5, %x6\n cset %2, cc",
                       "r"(bit));
        out[i] = low;
        out[i + 1] = high;
    }
    return top - bit;
}
#endif

#ifdef RK_CARRY_CHAINS
RK_INLINE uint64_t word_product(uint64_t *high, uint64_t a, uint64_t b) {
#if defined(__BMI2__) && !defined(__clang__)
    /* gcc 12 gives each 128-bit value two neighbouring registers, and soon runs out of them. */
    uint64_t low;
    __asm__("mulx %3, %0, %1" : "=r"(low), "=r"(*high) : "d"(a), "rm"(b));
    return low;
#else
    const unsigned __int128 product = (unsigned __int128)a * b;
    *high = (uint64_t)(product >> 64);
    return (uint64_t)product;
#endif
}
#endif

#endif
