/* Encoding and compression, two coefficients at a time. Their fields take at most 24 bits, so one
 * 32-bit word holds both wherever in a byte they start. */
#include "poly.h"

/* 2^32 / q = RECIPROCAL + RECIPROCAL_REST / 2^16, rounded down. */
enum { RECIPROCAL = (1ll << 32) / MLKEM_Q, RECIPROCAL_REST = (1ll << 48) / MLKEM_Q % (1 << 16) };

#define FOR_EACH_PAIR(i) \
    RK_NO_UNROLL         \
    for (size_t i = 0; i < MLKEM_N; i += 2)

/* x mod q, in [0, q). The product wraps to the fractional part of x / q, in units of 2^-32 and
 * wrong by under 2^15. Its upper half loses under 2^16 more. A bias of 2^19 outweighs both, and
 * stays short of the next residue, which is over 2^20 away. */
RK_INLINE uint32_t residue(int32_t x) {
    return (((uint32_t)x * RECIPROCAL + (1 << 19)) >> 16) * MLKEM_Q >> 16;
}

void mlkem_encode(mlkem_encoded *encoded, const mlkem_spectrum *f_hat) {
    uint8_t *bytes = encoded->bytes;
    FOR_EACH_PAIR(i) {
        const uint32_t pair = residue(f_hat->c[i]) | residue(f_hat->c[i + 1]) << 12;
        rk_copy(bytes, &pair, 3);
        bytes += 3;
    }
}

/* Fields i and i + 1, from the lowest bit up. The bits above them belong to later fields. */
RK_INLINE uint32_t read_pair(const uint8_t *bytes, size_t i, size_t d) {
    return load_u32(bytes + (i * d >> 3)) >> (i * d & 7);
}

uint64_t mlkem_decode(mlkem_spectrum *f_hat, const mlkem_encoded *encoded) {
    uint32_t margins = 0;
    FOR_EACH_PAIR(i) {
        const uint32_t pair = read_pair(encoded->bytes, i, 12);
        const uint32_t first = pair & 0xfff, second = pair >> 12 & 0xfff;
        margins |= (MLKEM_Q - 1 - first) | (MLKEM_Q - 1 - second);
        f_hat->c[i] = (int16_t)first;
        f_hat->c[i + 1] = (int16_t)second;
    }
    return margins >> 31;
}

/* round(x * 2^d / q) mod 2^d, without a division: the top d bits of the fractional part of x / q,
 * rounded. That is wrong by under 2 units of 2^-32, and a tie is at least 2^(31 - d) / q > 300
 * away. */
RK_INLINE uint32_t compressed(int32_t x, size_t d) {
    const uint32_t fraction = (uint32_t)x * RECIPROCAL + (uint32_t)(x * RECIPROCAL_REST >> 16);
    return (fraction + (1u << (31 - d))) >> (32 - d);
}

void mlkem_compress(uint8_t *bytes, const mlkem_poly *f, size_t d) {
    uint32_t pending = 0;
    size_t bits = 0;
    FOR_EACH_PAIR(i) {
        pending |= (compressed(f->c[i], d) | compressed(f->c[i + 1], d) << d) << bits;
        store_u32(bytes, pending);
        bits += 2 * d;
        bytes += bits >> 3;
        pending >>= bits & ~(size_t)7;
        bits &= 7;
    }
}

/* round(y * q / 2^d) */
void mlkem_decompress(mlkem_poly *f, const uint8_t *bytes, size_t d) {
    const uint32_t d_bits = (1u << d) - 1, half = 1u << (d - 1);
    FOR_EACH_PAIR(i) {
        const uint32_t pair = read_pair(bytes, i, d);
        f->c[i] = (int16_t)(((pair & d_bits) * MLKEM_Q + half) >> d);
        f->c[i + 1] = (int16_t)(((pair >> d & d_bits) * MLKEM_Q + half) >> d);
    }
}
