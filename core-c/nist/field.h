/* Arithmetic modulo a curve's prime p. An element a is held in Montgomery's form, as a R.
 *
 * There are two fields, and each has its own R. Both define the type fe and these functions, whose
 * output may be one of their inputs:
 *
 *   fe_mul, fe_square, fe_add, fe_sub
 *   fe_sub_both              a - b - c
 *   fe_three_halves          3a/2
 *   fe_negate_if             by a mask of all ones or zero
 *   fe_sum, fe_difference    Cheaper than fe_add and fe_sub, but the result may only be multiplied,
 *                            and a sum only by something that is not a sum.
 *   fe_from_words,           The number that is held, in [0, p), as WORDS words of 32 bits, lowest
 *   fe_to_words              first. They neither add nor remove the factor R. */
#ifndef RK_NIST_FIELD_H
#define RK_NIST_FIELD_H

#define VEC_PREFER_SCALAR
#include "../arith/carry.h"
#include "../vec/vec.h"

#define EACH_LIMB(i) \
    RK_UNROLL        \
    for (int i = 0; i < LIMBS; i++)

/* The portable build takes limbs on any CPU, so that it checks the code of the js backend. */
#if defined(RK_CARRY_CHAINS) && defined(VEC_REGISTERS)
#include "field_words.h"
#else
#include "field_limbs.h"
#endif

#include "divide.h"

static const fe ONE = {R_LIMBS}, R_SQUARED = {R_SQUARED_LIMBS};

/* 1/a, or 0 for 0. In Montgomery's form that is R^2 / (a R). */
static void fe_invert(fe *out, const fe *a) {
    uint32_t numerator[WORDS], denominator[WORDS], quotient[WORDS];
    fe_to_words(numerator, &R_SQUARED);
    fe_to_words(denominator, a);
    divide(quotient, numerator, denominator);
    fe_from_words(out, quotient);
}

/* The caller branches on the result, so a must be public. */
static bool fe_is_zero(const fe *a) {
    uint32_t words[WORDS], any = 0;
    fe_to_words(words, a);
    for (int i = 0; i < WORDS; i++) any |= words[i];
    return any == 0;
}

/* Word i of a big-endian number, counted from the lowest. */
RK_INLINE uint32_t word_of(const uint8_t bytes[BYTES], int i) {
    return __builtin_bswap32(load_u32(bytes + BYTES - 4 * (i + 1)));
}

/* in: a big-endian number below p */
RK_NOINLINE static void fe_from_bytes(fe *out, const uint8_t bytes[BYTES]) {
    uint32_t words[WORDS];
    RK_NO_UNROLL
    for (int i = 0; i < WORDS; i++) words[i] = word_of(bytes, i);
    fe_from_words(out, words);
    fe_mul(out, out, &R_SQUARED);
}

RK_NOINLINE static void fe_to_bytes(uint8_t bytes[BYTES], const fe *a) {
    static const fe over_r = {{1}};
    fe plain;
    uint32_t words[WORDS];
    fe_mul(&plain, a, &over_r);
    fe_to_words(words, &plain);
    RK_NO_UNROLL
    for (int i = 0; i < WORDS; i++)
        store_u32(bytes + BYTES - 4 * (i + 1), __builtin_bswap32(words[i]));
}

#endif
