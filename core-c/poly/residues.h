/* Arrays of residues modulo any q from 2 to 2^64, in constant time. A residue lies in [0, q) and
 * takes 4 bytes or, if `wide`, 8. */
#ifndef RK_POLY_RESIDUES_H
#define RK_POLY_RESIDUES_H

#include "poly_facts.h"

typedef struct {
    uint64_t q;          /* 0 stands for 2^64 */
    uint64_t reciprocal; /* floor(2^64 / q) */
    uint64_t inverse;    /* 1/q (mod 2^64), if q is odd */
} modulus;

/* A caller's array of integers, or a prepared polynomial. ops/poly.mjs lists the kinds. */
typedef struct {
    const uint8_t *bytes;
    size_t count;
    uint32_t kind;
} operand;

RK_INLINE operand operand_of(uint32_t kind, const uint8_t *bytes, size_t length) {
    return (operand){bytes, length >> KIND_LOG_BYTES(kind), kind};
}

/* The bits that a residue takes, from 1 to 64. 0 stands for q = 2^64. */
RK_INLINE unsigned residue_bits(uint64_t q) { return 64 - (unsigned)__builtin_clzll((q - 1) | 1); }

RK_INLINE size_t residue_bytes(bool wide) { return wide ? 8 : 4; }

RK_INLINE uint64_t residue_at(const uint8_t *x, size_t i, bool wide) {
    return wide ? load_u64(x + 8 * i) : load_u32(x + 4 * i);
}

RK_INLINE void set_residue(uint8_t *x, size_t i, bool wide, uint64_t value) {
    if (wide)
        store_u64(x + 8 * i, value);
    else
        store_u32(x + 4 * i, (uint32_t)value);
}

/* Reduces the integers of `from`, and pads them with zeros to `count` residues. */
void residues_reduce(uint8_t *out, bool wide, size_t count, const operand *from, const modulus *m);

/* The same, into 16-bit words, for q < 2^14 and a count that is a multiple of 64. */
void residues_reduce_short(uint8_t *out, size_t count, const operand *from, const modulus *m);

/* out = a + b, or a - b. out may be a or b. */
void residues_add(uint8_t *out, const uint8_t *a, const uint8_t *b, bool subtract, bool wide,
                  size_t count, const modulus *m);

/* Copies residues, changing their width if need be. */
void residues_copy(uint8_t *out, bool out_wide, const uint8_t *x, bool wide, size_t count);

/* Moves the even entries of x to the first half of out and the odd ones to the second, or back. */
void residues_unzip(uint8_t *out, const uint8_t *x, bool wide, size_t count);
void residues_zip(uint8_t *out, const uint8_t *x, bool wide, size_t count);

#endif
