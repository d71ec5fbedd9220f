/* NewHope's byte formats: little-endian strings of fields of 14 bits, 2 bits or 1 bit. */
#ifndef RK_NEWHOPE_CODEC_H
#define RK_NEWHOPE_CODEC_H

#include "../../vec/hold.h"
#include "ring.h"

enum { NEWHOPE_POLY_BYTES = NEWHOPE_N * 14 / 8, NEWHOPE_HINT_BYTES = NEWHOPE_N * 2 / 8 };

#define BOTH_HALVES(...) {__VA_ARGS__, __VA_ARGS__}

/* in: p in [0, 2^14). Also overwrites the two bytes that follow, which every message has. */
static inline void newhope_pack(uint8_t out[NEWHOPE_POLY_BYTES + 2], const newhope_fields *p) {
    static const int8_t close_up[32] =
        BOTH_HALVES(0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, -1, -1);
    const v16 weights = v32_as_v16(v32_hold(1 << 30 | 1));
    const v64 low_word = v64_splat(UINT32_MAX);
    RK_NO_UNROLL
    for (size_t i = 0; i < NEWHOPE_N; i += V16_LANES, out += 14 * V16_LANES / 8) {
        const v64 pairs = v32_as_v64(v16_dot(v16_load(p->at + i), weights));
        const v64 fours =
            v64_or(v64_and(pairs, low_word), v64_shr_unsigned(v64_and_not(pairs, low_word), 4));
        v16_store_halves(
            out, 14, v16_shuffle_bytes(v32_as_v16(v64_as_v32(fours)), v16_load_bytes(close_up)));
    }
}

/* out: p in [0, 2^14). Also reads the two bytes that follow. */
static inline void newhope_unpack(newhope_fields *p, const uint8_t in[NEWHOPE_POLY_BYTES + 2]) {
    /* A pair of fields starts at bit 0 or bit 4 of a byte, by turns. */
    static const int8_t spread[32] =
        BOTH_HALVES(0, 1, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 10, 11, 12, 13);
    const v32 field = v32_hold(0x3fff);
    const v32 to_top = v64_as_v32(v64_splat(1ull << 32 | 16));
    RK_NO_UNROLL
    for (size_t i = 0; i < NEWHOPE_N; i += V16_LANES, in += 14 * V16_LANES / 8) {
        const v16 bytes = v16_shuffle_bytes(v16_load_halves(in, 14), v16_load_bytes(spread));
        const v32 pairs = v32_mul_wrap(v16_as_v32(bytes), to_top);
        const v32 even = v32_and(v32_shr_unsigned(pairs, 4), field);
        const v32 odd = v32_shl_wrap(v32_shr_unsigned(pairs, 18), 16);
        v16_store(p->at + i, v32_as_v16(v32_or(even, odd)));
    }
}

#undef BOTH_HALVES

/* Packs the low `bits` bits, 1 or 2, of each value. A product lines four of them up: value k,
 * at bit 16k, moves to bit 48 + bits * k, and no two partial products meet. */
RK_INLINE void newhope_pack_bits(uint8_t *out, const coef16 *values, size_t count, int bits) {
    const uint64_t mask = 0x0001000100010001 * ((1u << bits) - 1);
    const uint64_t gather =
        1ull << 48 | 1ull << (32 + bits) | 1ull << (16 + 2 * bits) | 1ull << 3 * bits;
    RK_NO_UNROLL
    for (size_t i = 0; i < count; i += 8, out += bits) {
        const uint64_t first = load_u64(values + i) & mask,
                       second = load_u64(values + i + 4) & mask;
        const uint16_t word = (uint16_t)((first | second << 4 * bits) * gather >> 48);
        rk_copy(out, &word, (size_t)bits);
    }
}

/* The reverse, into [0, 2^bits). Each lane takes a copy of the word and shifts its field up. */
RK_INLINE void newhope_unpack_bits(coef16 *values, const uint8_t *in, size_t count, int bits) {
    static const uint16_t to_top[2][8] = {{32768, 16384, 8192, 4096, 2048, 1024, 512, 256},
                                          {16384, 4096, 1024, 256, 64, 16, 4, 1}};
    const v16 factors = v16_load_halves((const uint8_t *)to_top[bits - 1], 0);
    RK_NO_UNROLL
    for (size_t i = 0; i < count; i += 8, in += bits) {
        uint16_t word = 0;
        rk_copy(&word, in, (size_t)bits);
        const v16 fields =
            v16_shr_unsigned(v16_mul_wrap(v16_splat((int16_t)word), factors), 16 - bits);
        rk_copy(values + i, &fields, 16);
    }
}

#endif
