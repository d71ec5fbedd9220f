/* d-bit fields to lanes and back, for d <= 12. Each 16-byte half of a vector is d bytes. */
#ifndef RK_MLKEM_FIELDS_H
#define RK_MLKEM_FIELDS_H

#include "poly.h"

/* Runs over a polynomial's coefficients at i and its packed form at `bytes`. */
#define FOR_EACH_PACKED(i, bytes, d) \
    RK_NO_UNROLL                     \
    for (size_t i = 0; i < MLKEM_N; i += V16_LANES, bytes += (d) * V16_LANES / 8)

/* The same 16 bytes in each half. */
RK_INLINE v16 load_pattern(const void *pattern) { return v16_load_halves(pattern, 0); }

typedef struct {
    v16 first_byte, next_bytes, align;
} field_reader;

RK_INLINE field_reader reader_of(size_t d) {
    const mlkem_packing *p = &mlkem_tables.packing[d];
    return (field_reader){load_pattern(p->first_byte), load_pattern(p->next_bytes),
                          load_pattern(p->align)};
}

/* Each field, in the low bits of its lane. The bits above it belong to later fields. */
RK_INLINE v16 read_fields(const uint8_t *bytes, size_t d, field_reader reader) {
    v16 packed = v16_load_halves(bytes, d);
    v16 low = v16_mul_wrap(v16_shuffle_bytes(packed, reader.first_byte), reader.align);
    v16 high = v16_mul_wrap(v16_shuffle_bytes(packed, reader.next_bytes), reader.align);
    return v16_or(v16_shr_unsigned(low, 8), high);
}

typedef struct {
    v16 weights, join, join_shifted;
    v64 lower_word;
} field_writer;

RK_INLINE field_writer writer_of(size_t d) {
    const mlkem_packing *p = &mlkem_tables.packing[d];
    return (field_writer){v32_as_v16(v32_hold(1 | 0x10000 << d)), load_pattern(p->join),
                          load_pattern(p->join_shifted),
                          v64_shr_unsigned(v32_as_v64(v32_hold(-1)), 32)};
}

/* in: lanes in [0, 2^d). Joins them in twos, then fours, then all eight. */
RK_INLINE void write_fields(uint8_t *bytes, v16 lanes, size_t d, field_writer writer) {
    v64 twos = v32_as_v64(v16_dot(lanes, writer.weights));
    v64 lower = v64_and(twos, writer.lower_word);
    v64 fours = v64_or(lower, v64_shl_wrap(v64_shr_unsigned(twos, 32), 2 * (int)d));
    v16 packed = v16_shuffle_bytes(v32_as_v16(v64_as_v32(fours)), writer.join);
    if (d % 2) {
        /* The second four start in the middle of a byte. */
        v16 shifted = v32_as_v16(v64_as_v32(v64_shl_wrap(fours, 4)));
        packed = v16_or(packed, v16_shuffle_bytes(shifted, writer.join_shifted));
    }
    v16_store_halves(bytes, d, packed);
}

#endif
