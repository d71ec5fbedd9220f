/* Encoding and compression (FIPS 203, section 4.2.1). */
#include "poly.h"

#ifdef VEC_SCALAR
#include "scalar_pack.h"
#else
#include "fields.h"

/* Each store writes past the end of its fields, so the last one goes to a larger buffer. */
void mlkem_encode(mlkem_encoded *encoded, const mlkem_spectrum *f_hat) {
    enum { LAST_BYTES = 12 * V16_LANES / 8 };
    const v16 q = v16_load_const(mlkem_tables.q), one = v16_load_const(mlkem_tables.one.scaled);
    const field_writer writer = writer_of(12);
    uint8_t *bytes = encoded->bytes, last[LAST_BYTES + MLKEM_PACK_SLACK];
    FOR_EACH_PACKED(i, bytes, 12) {
        v16 x = v16_canonical(v16_reduce(v16_load(f_hat->c + i), one, q), q);
        write_fields(i < MLKEM_N - V16_LANES ? bytes : last, x, 12, writer);
    }
    rk_copy(encoded->bytes + sizeof encoded->bytes - LAST_BYTES, last, LAST_BYTES);
}

uint64_t mlkem_decode(mlkem_spectrum *f_hat, const mlkem_encoded *encoded) {
    const uint8_t *bytes = encoded->bytes;
    const v16 q = v16_load_const(mlkem_tables.q);
    const field_reader reader = reader_of(12);
    const v16 twelve_bits = v16_hold(0xfff);
    v16 all_below = v16_splat(-1);
    FOR_EACH_PACKED(i, bytes, 12) {
        v16 x = v16_and(read_fields(bytes, 12, reader), twelve_bits);
        all_below = v16_and(all_below, v16_greater(q, x));
        v16_store(f_hat->c + i, x);
    }
    uint64_t words[V64_LANES], unreduced = 0;
    v16_store_bytes(words, all_below);
    for (size_t i = 0; i < V64_LANES; i++) unreduced |= ~words[i];
    return unreduced;
}

/* round(x * 2^d / q) mod 2^d, without a division. Adding q to x adds 2^d to the quotient, so x
 * need not be reduced. The estimate is within 1 of x * 2^d / q, as in v16_mul_const, so its
 * remainder is within q and shows which neighbour is the nearest. q is odd: there are no ties. */
void mlkem_compress(uint8_t *bytes, const mlkem_poly *f, size_t d) {
    const v16 q = v16_load_const(mlkem_tables.q);
    const v16 half = v16_shr(q, 1), minus_half = v16_sub(v16_splat(0), half);
    const v16 power = v16_splat((int16_t)(1 << d)), d_bits = v16_splat((int16_t)((1 << d) - 1));
    const v16 scaled = v16_splat(mlkem_tables.packing[d].scaled_power);
    const field_writer writer = writer_of(d);
    FOR_EACH_PACKED(i, bytes, d) {
        v16 x = v16_load(f->c + i), quotient = v16_mul_q15(x, scaled);
        v16 remainder = v16_sub_wrap(v16_mul_wrap(x, power), v16_mul_wrap(quotient, q));
        quotient = v16_sub_wrap(quotient, v16_greater(remainder, half));
        quotient = v16_add_wrap(quotient, v16_greater(minus_half, remainder));
        write_fields(bytes, v16_and(quotient, d_bits), d, writer);
    }
}

/* round(y * q / 2^d) is a Q15 product of q and y * 2^(15 - d). */
void mlkem_decompress(mlkem_poly *f, const uint8_t *bytes, size_t d) {
    const v16 q = v16_load_const(mlkem_tables.q), to_top = v16_splat((int16_t)(0x10000 >> d));
    const field_reader reader = reader_of(d);
    FOR_EACH_PACKED(i, bytes, d) {
        v16 fraction = v16_shr_unsigned(v16_mul_wrap(read_fields(bytes, d, reader), to_top), 1);
        v16_store(f->c + i, v16_mul_q15(fraction, q));
    }
}
#endif
