/* The number types under field_limbs.h, which suit the widest fast product of each target.
 *
 *   limb     one signed digit of an element, in memory
 *   factor   a limb about to be multiplied
 *   column   holds a sum of products of limbs
 *
 * CURVE_PARAMETERS then gives LIMBS and LIMB_BITS for that kind of column. Its script,
 * tools/tables/nist.mjs, refuses a layout in which any of these could overflow. */
#ifndef RK_NIST_LIMBS_H
#define RK_NIST_LIMBS_H

#include <float.h>

#include "../vec/vec.h"

typedef int32_t limb;

#if !defined(VEC_REGISTERS)
/* This build becomes the JavaScript backend, where doubles are the widest fast product. */
#if FLT_EVAL_METHOD != 0 || defined(__FAST_MATH__)
#error "the field arithmetic needs strict IEEE 754 doubles"
#endif
#define COLUMN_BITS 53
typedef double factor, column;
#else
#define COLUMN_BITS 63
typedef int64_t factor, column;
#endif

#include CURVE_PARAMETERS

#define LIMB_MASK (((limb)1 << LIMB_BITS) - 1)

/* A column c holds the integer c / COLUMN_UNIT. That integer is
 * column_high(c) * 2^LIMB_BITS + column_low(c), where 0 <= column_low(c) < 2^LIMB_BITS. */
#if COLUMN_BITS == 53
/* Scaling by a power of two is exact. It makes the sums fractions, which Node 26 adds as doubles.
 * Where it has seen only whole numbers, it converts each to an integer, which is slower. */
#define COLUMN_UNIT (1.0 / (1 << LIMB_BITS))
RK_INLINE column column_high(column c) {
    /* For an integer below 2^52 this is exact, and within less than 1/2 of the floor. Adding a
     * number whose last bit has the weight 1 then rounds it there. */
    const double rounder = 0x1.8p52;
    return (c - LIMB_MASK / 2.0 * COLUMN_UNIT + rounder) - rounder;
}
RK_INLINE factor column_low(column c) { return (c - column_high(c)) * (1 << LIMB_BITS); }
#else
#define COLUMN_UNIT 1
RK_INLINE column column_high(column c) { return c >> LIMB_BITS; }
RK_INLINE factor column_low(column c) { return (factor)c & LIMB_MASK; }
#endif

/* The m in [0, 2^LIMB_BITS) for which c + m p ends in a limb of zero. */
RK_INLINE factor clearing_multiple(column c) {
    if (MINUS_INVERSE == 1) return column_low(c);
    return (factor)((uint64_t)column_low(c) * MINUS_INVERSE & LIMB_MASK);
}

#endif
