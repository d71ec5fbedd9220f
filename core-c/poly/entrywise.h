/* Products and inverses of arrays of residues, entry by entry, modulo any q from 2 to 2^64 and in
 * constant time. Counts are multiples of ENTRY_BLOCK. An output may be one of the inputs. */
#ifndef RK_POLY_ENTRYWISE_H
#define RK_POLY_ENTRYWISE_H

#include "residues.h"

RK_INLINE size_t whole_blocks(size_t count) {
    return (count + ENTRY_BLOCK - 1) & ~(size_t)(ENTRY_BLOCK - 1);
}

/* The constants for q, where 0 stands for 2^64. The field `inverse` is not set, as nothing here
 * reads it. */
modulus plain_modulus(uint64_t q);

/* Returns `count` words that are congruent to the integers of `from`. They are its own array if
 * that needs no conversion, and otherwise its residues, written to `room`. */
RK_INLINE const uint8_t *words_of(uint8_t *room, bool wide, size_t count, const operand *from,
                                  const modulus *m) {
    if (from->kind == (wide ? KIND_U64 : KIND_U32) && from->count == count) return from->bytes;
    residues_reduce(room, wide, count, from, m);
    return room;
}

/* out = a * b. The entries of a may be any words. */
void entries_multiply(uint8_t *out, const uint8_t *a, const uint8_t *b, bool wide, size_t count,
                      const modulus *m);

/* sum += a * w, for w < q. The entries of a may be any words. */
void entries_add_scaled(uint8_t *sum, const uint8_t *a, uint64_t w, bool wide, size_t count,
                        const modulus *m);

/* out = 1 / a, for a prime q; out is not a. Returns all ones if an entry is zero, and otherwise
 * zero. */
uint64_t entries_invert(uint8_t *out, const uint8_t *a, bool wide, size_t count, const modulus *m);

/* Sets entries `from` to `to`, which may be any indices. */
void entries_fill(uint8_t *x, size_t from, size_t to, bool wide, uint64_t value);

#endif
