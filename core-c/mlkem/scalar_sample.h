/* The inner loops of sampling, a 32-bit word at a time. sample.c says what each does. */
#include "hashes.h"

RK_NOINLINE static coef16 *append_uniform(coef16 *out, const uint8_t *bytes, size_t length) {
    RK_NO_UNROLL
    for (const uint8_t *end = bytes + length; bytes < end; bytes += 3) {
        const uint32_t pair = load_u32(bytes);
        RK_UNROLL
        for (int j = 0; j < 2; j++) {
            const uint32_t field = pair >> 12 * j & 0xfff;
            *out = (int16_t)field;
            out += (field - MLKEM_Q) >> 31;
        }
    }
    return out;
}

/* Going backwards, no output overwrites input that is still to be read. */
RK_INLINE void noise_of_2(mlkem_poly *f, const mlkem_hash_output *prf) {
    RK_NO_UNROLL
    for (size_t i = MLKEM_N / 8; i-- > 0;) {
        const uint32_t bits = load_u32((const uint8_t *)prf + 4 * i);
        const uint32_t sums = (bits & 0x55555555) + (bits >> 1 & 0x55555555);
        /* 2 + x - y borrows nothing from the next nibble. */
        const uint32_t biased = (sums & 0x33333333) + 0x22222222 - (sums >> 2 & 0x33333333);
        RK_UNROLL
        for (size_t j = 0; j < 8; j++) f->c[8 * i + j] = (int16_t)((biased >> 4 * j & 7) - 2);
    }
}

RK_INLINE void noise_of_3(mlkem_poly *f, const mlkem_hash_output *prf) {
    enum { EVERY_THIRD = 011111111 };
    RK_NO_UNROLL
    for (size_t i = MLKEM_N / 4; i-- > 0;) {
        const uint32_t bits = load_u32((const uint8_t *)prf + 3 * i);
        const uint32_t sums =
            (bits & EVERY_THIRD) + (bits >> 1 & EVERY_THIRD) + (bits >> 2 & EVERY_THIRD);
        RK_UNROLL
        for (size_t j = 0; j < 4; j++)
            f->c[4 * i + j] = (int16_t)((sums >> 6 * j & 7) - (sums >> (6 * j + 3) & 7));
    }
}
