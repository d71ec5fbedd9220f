/* Sums and differences of a caller's arrays, in one pass, for any modulus and in constant time. */
#ifndef RK_POLY_SUM_H
#define RK_POLY_SUM_H

#include "residues.h"

/* out = a + b, or a - b, as n residues. Each input has at most n integers, and `room` holds
 * 2 * SUM_RUN residues. out may lie exactly over an input of its own width. If it overlaps one in
 * any other way, this writes nothing and returns false. */
bool sum_operands(uint8_t *out, const operand *a, const operand *b, bool subtract, bool wide,
                  size_t n, const modulus *m, uint8_t *room);

#endif
