/* Sampling (FIPS 203, section 4.2.2). */
#include "hashes.h"

#ifdef VEC_SCALAR
#include "scalar_sample.h"
#else
#include "fields.h"

/* Appends the 12-bit fields that are below q. length is a multiple of 24; reads 4 bytes more.
 * The matrix is public, so its values may steer addresses. */
RK_NOINLINE static coef16 *append_uniform(coef16 *out, const uint8_t *bytes, size_t length) {
    const v16 q = v16_load_const(mlkem_tables.q),
              order = load_pattern(mlkem_tables.twelve_bit_fields);
    const v16 to_top = v32_as_v16(v32_hold(0x00010010));
    RK_NO_UNROLL
    for (const uint8_t *end = bytes + length; bytes < end; bytes += 12 * V16_LANES / 8) {
        v16 fields = v16_shuffle_bytes(v16_load_halves(bytes, 12), order);
        out = v16_append_below(out, v16_shr_unsigned(v16_mul_wrap(fields, to_top), 4), q,
                               mlkem_tables.gather);
    }
    return out;
}

/* Each nibble of input becomes a signed nibble, and is then widened. Going backwards, no output
 * overwrites input that is still to be read. */
RK_INLINE void noise_of_2(mlkem_poly *f, const mlkem_hash_output *prf) {
    const v16 fives = v16_hold(0x5555), threes = v16_hold(0x3333),
              eights = v16_hold((int16_t)0x8888);
    RK_NO_UNROLL
    for (size_t i = MLKEM_N / 4; i > 0;) {
        i -= V16_LANES;
        v16 bits = v16_load(prf->words + i);
        v16 sums = v16_add_wrap(v16_and(bits, fives), v16_and(v16_shr_unsigned(bits, 1), fives));
        /* 8 + x - y borrows nothing from the next nibble, and the xor takes the 8 off again. */
        v16 biased = v16_sub_wrap(v16_or(v16_and(sums, threes), eights),
                                  v16_and(v16_shr_unsigned(sums, 2), threes));
        v16 nibbles = v16_xor(biased, eights), x[4];
        RK_UNROLL
        for (int j = 0; j < 4; j++) x[j] = v16_shr(v16_shl(nibbles, 12 - 4 * j), 12);
        v16_zip16(&x[0], &x[1]);
        v16_zip16(&x[2], &x[3]);
        RK_UNROLL
        for (size_t j = 0; j < 2; j++) {
            v16_zip32(&x[j], &x[j + 2]);
            v16_swap_halves(&x[j], &x[j + 2]);
            /* With 32-byte vectors, the second holds what the input's upper half gave. */
            v16_store(f->c + 4 * i + 16 * j, x[j]);
            v16_store(f->c + 4 * i + 16 * j + (V16_LANES == 8 ? 8 : 32), x[j + 2]);
        }
    }
}

RK_INLINE void noise_of_3(mlkem_poly *f, const mlkem_hash_output *prf) {
    const field_reader reader = reader_of(6);
    const v16 every_third = v16_hold(011), seven = v16_hold(7);
    uint8_t copy[PRF_BYTES(3) + MLKEM_PACK_SLACK];
    rk_copy(copy, prf, sizeof copy);
    const uint8_t *bytes = copy;
    FOR_EACH_PACKED(i, bytes, 6) {
        v16 bits = read_fields(bytes, 6, reader), sums = v16_and(bits, every_third);
        sums = v16_add(sums, v16_and(v16_shr_unsigned(bits, 1), every_third));
        sums = v16_add(sums, v16_and(v16_shr_unsigned(bits, 2), every_third));
        v16_store(f->c + i, v16_sub(v16_and(sums, seven), v16_shr_unsigned(sums, 3)));
    }
}
#endif

mlkem_spectrum *mlkem_sample_uniform(mlkem_hash_output *xof, const uint8_t rho[32], size_t j,
                                     size_t i) {
    enum { BLOCK_FIELDS = SHAKE128_RATE * 2 / 3 };
    coef16 kept[MLKEM_N + BLOCK_FIELDS + V16_LANES] RK_ALIGNED;
    coef16 *end = append_uniform(kept, (const uint8_t *)xof, XOF_BYTES);

    /* About one entry in 120 needs more than three blocks. Computing those three again is cheaper
     * than keeping the Keccak state of every entry. */
    if (end < kept + MLKEM_N) {
        uint64_t state[25] = {0};
        rk_copy(state, rho, 32);
        state[32 / 8] = xof_tail(j, i);
        state[SHAKE128_RATE / 8 - 1] = 1ull << 63;
        for (size_t squeezed = 0; end < kept + MLKEM_N; squeezed += SHAKE128_RATE) {
            keccak_permute(state);
            if (squeezed >= XOF_BYTES)
                end = append_uniform(end, (const uint8_t *)state, SHAKE128_RATE);
        }
    }
    return rk_copy(xof, kept, sizeof(mlkem_spectrum));
}

mlkem_poly *mlkem_sample_noise(mlkem_hash_output *prf, size_t count, size_t eta) {
    mlkem_poly *f = (mlkem_poly *)prf;
    RK_NO_UNROLL
    for (size_t n = 0; n < count; n++) {
        if (eta == 2)
            noise_of_2(&f[n], &prf[n]);
        else
            noise_of_3(&f[n], &prf[n]);
    }
    return f;
}
