/* Fields of 1 to 64 bits, packed end to end from the lowest bit of each byte, as in FIPS 203's
 * ByteEncode. Unpacked, a field takes 4 bytes, or 8 if it has more than 32 bits. Counts are
 * multiples of FIELD_BLOCK. Only `count` and `bits` steer a branch or an address. */
#ifndef RK_POLY_FIELDS_H
#define RK_POLY_FIELDS_H

#include "poly_facts.h"

RK_INLINE size_t whole_field_blocks(size_t count) {
    return (count + FIELD_BLOCK - 1) & ~(size_t)(FIELD_BLOCK - 1);
}

RK_INLINE bool fields_are_wide(unsigned bits) { return bits > 32; }

/* Packs x in place. Each entry must be below 2^bits. x has room for 8 * count bytes. */
void fields_pack(uint8_t *x, size_t count, unsigned bits);

/* Reads 8 bytes past the last field, and overwrites the first 2 * count bytes of `bytes`. */
void fields_unpack(uint8_t *out, uint8_t *bytes, size_t count, unsigned bits);

#endif
