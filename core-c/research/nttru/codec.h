/* NTTRU's sampling and byte formats. Both packings run down rows of sixteen 16-bit lanes. */
#ifndef RK_NTTRU_CODEC_H
#define RK_NTTRU_CODEC_H

#include "../../vec/hold.h"
#include "ring.h"

enum {
    NTTRU_SAMPLE_BYTES = NTTRU_N / 2,
    NTTRU_MESSAGE_BYTES = NTTRU_N / 4,
    NTTRU_POLY_BYTES = NTTRU_N * 13 / 8,
};

/* nttru_sample makes one coefficient from each four bits, the low four of a byte first, by the
 * authors' map: -1 for 5 to 9;  1 for 1, 3, 10, 12 and 14;  otherwise 0. */
#ifdef VEC_REGISTERS
/* The map is a table in a register, so no address depends on the bits. It holds each value plus 1,
 * and a lane's upper byte looks up entry 0. */
static inline void nttru_sample(nttru_poly *p, const uint8_t bytes[NTTRU_SAMPLE_BYTES]) {
    static const uint8_t plus_one[16] = {1, 2, 1, 2, 1, 0, 0, 0, 0, 0, 2, 1, 2, 1, 2, 1};
    static const uint16_t byte_of_lane[16] = {0x000, 0x000, 0x101, 0x101, 0x202, 0x202,
                                              0x303, 0x303, 0x404, 0x404, 0x505, 0x505,
                                              0x606, 0x606, 0x707, 0x707};
    const size_t hidden = ct_barrier32(0); /* or V8 would rebuild both tables at each use */
    const v16 map = v16_load_halves(plus_one + hidden, 0),
              spread = v16_load_bytes(byte_of_lane + hidden);
    const v16 to_top = v32_as_v16(v32_hold(1 << 16 | 16)), ones = v16_hold(0x0101);
    for (size_t i = 0; i < NTTRU_N; i += V16_LANES) {
        const v32 source = V16_LANES == 8 ? v32_splat((int32_t)load_u32(bytes + i / 2))
                                          : v64_as_v32(v64_splat(load_u64(bytes + i / 2)));
        const v16 doubled = v16_shuffle_bytes(v32_as_v16(source), spread);
        const v16 nibbles = v16_shr_unsigned(v16_mul_wrap(doubled, to_top), 12);
        v16_store(p->at + i, v16_sub_wrap(v16_shuffle_bytes(map, nibbles), ones));
    }
}
#else
RK_INLINE v16 nttru_ternary(v16 x) {
    const v16 above_nine = v16_greater(x, v16_splat(9));
    const v16 negative = v16_xor(v16_greater(x, v16_splat(4)), above_nine);
    return v16_or(negative, v16_and(v16_xor(x, above_nine), v16_splat(1)));
}

static inline void nttru_sample(nttru_poly *p, const uint8_t bytes[NTTRU_SAMPLE_BYTES]) {
    RK_NO_UNROLL
    for (size_t i = 0; i < NTTRU_SAMPLE_BYTES; i += VEC_BYTES) {
        const v16 words = v16_load_bytes(bytes + i);
        v16 x[4];
        RK_UNROLL
        for (int j = 0; j < 4; j++)
            x[j] = nttru_ternary(v16_and(v16_shr_unsigned(words, 4 * j), v16_splat(15)));
        v16_zip16(&x[0], &x[2]);
        v16_zip16(&x[1], &x[3]);
        v16_zip16(&x[0], &x[1]);
        v16_zip16(&x[2], &x[3]);
        RK_UNROLL
        for (size_t j = 0; j < 4; j++)
            v16_store_halves((uint8_t *)(p->at + 2 * i + 8 * j), 64, x[j]);
    }
}
#endif

/* in: m in {-1, 0, 1}. Eight rows of m + 1 make one row of words. */
static inline void nttru_pack_message(uint8_t out[NTTRU_MESSAGE_BYTES], const nttru_poly *m) {
    RK_NO_UNROLL
    for (size_t i = 0; i < NTTRU_N / 8; i += V16_LANES) {
        const coef16 *rows = m->at + 128 * (i / 16) + i % 16;
        v16 word = v16_splat(0x5555);
        RK_UNROLL
        for (int k = 0; k < 8; k++)
            word = v16_add_wrap(word, v16_shl(v16_load(rows + 16 * k), 2 * k));
        v16_store_bytes(out + 2 * i, word);
    }
}

/* in: p in [0, 2^13). Sixteen rows of coefficients make thirteen rows of words. */
static inline void nttru_pack(uint8_t out[NTTRU_POLY_BYTES], const nttru_poly *p) {
    RK_NO_UNROLL
    for (size_t i = 0; i < NTTRU_N / 16; i += V16_LANES) {
        const coef16 *rows = p->at + 256 * (i / 16) + i % 16;
        uint8_t *words = out + 416 * (i / 16) + 2 * (i % 16);
        v16 word = v16_splat(0);
        RK_UNROLL
        for (int k = 0; k < 16; k++) {
            const v16 x = v16_load(rows + 16 * k);
            const int row = 13 * k / 16, shift = 13 * k % 16;
            word = v16_or(word, v16_shl(x, shift));
            if (shift + 13 < 16) continue;
            v16_store_bytes(words + 32 * row, word);
            word = v16_shr_unsigned(x, 16 - shift);
        }
    }
}

/* out: p in [0, 2^13) */
static inline void nttru_unpack(nttru_poly *p, const uint8_t in[NTTRU_POLY_BYTES]) {
    RK_NO_UNROLL
    for (size_t i = 0; i < NTTRU_N / 16; i += V16_LANES) {
        coef16 *rows = p->at + 256 * (i / 16) + i % 16;
        const uint8_t *words = in + 416 * (i / 16) + 2 * (i % 16);
        RK_UNROLL
        for (int k = 0; k < 16; k++) {
            const int row = 13 * k / 16, shift = 13 * k % 16;
            v16 x = v16_shr_unsigned(v16_load_bytes(words + 32 * row), shift);
            if (shift + 13 > 16)
                x = v16_or(x, v16_shl(v16_load_bytes(words + 32 * row + 32), 16 - shift));
            v16_store(rows + 16 * k, v16_and(x, v16_splat(0x1fff)));
        }
    }
}

#endif
