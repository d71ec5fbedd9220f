#include "residues.h"

#define VEC_PREFER_SCALAR
#include "../arith/modular.h"

enum { STEP = V32_LANES > 8 ? 2 * V32_LANES : 16, CHUNK = 64, VECTOR = 4 * V32_LANES };

/* As word_sub_mod, with 0 standing for q = 2^32. */
RK_INLINE v32 sub_mod(v32 a, v32 b, v32 q) {
    return v32_add_wrap(v32_sub_wrap(a, b), v32_and(q, u32_below(a, b)));
}

/* Any word, modulo q <= 2^32. Barrett's quotient is at most 1 short, and never too large. */
RK_INLINE v32 reduce_word(v32 a, v32 reciprocal, v32 q) {
    return u32_fold(v32_sub_wrap(a, v32_mul_wrap(v32_mul_high_unsigned(a, reciprocal), q)), q);
}

/* The even and the odd words of two vectors. */
RK_INLINE void load_unzipped(v32 *even, v32 *odd, const uint8_t *x) {
    *even = v32_load_bytes(x);
    *odd = v32_load_bytes(x + VECTOR);
#ifndef VEC_SCALAR
    v32_swap_halves(even, odd);
    v32_unzip32(even, odd);
#endif
}

/* Each reducer takes a multiple of STEP integers. A negative one, read as unsigned, is too large by
 * 2^bits, where bits is 32 or 64. The correction 2^bits (mod q) is computed as -floor(2^bits / q) *
 * q, which wraps. */
typedef void reducer(uint8_t *out, const uint8_t *x, size_t count, bool is_signed,
                     const modulus *m);

static void reduce_32_to_32(uint8_t *out, const uint8_t *x, size_t count, bool is_signed,
                            const modulus *m) {
    const v32 q = v32_splat((int32_t)m->q), reciprocal = v32_splat((int32_t)(m->reciprocal >> 32));
    const v32 wrap = v32_splat((int32_t)(0 - (m->reciprocal >> 32) * m->q));
    if ((m->q & (m->q - 1)) == 0) {
        const v32 mask = v32_splat((int32_t)(m->q - 1));
        RK_NO_UNROLL
        for (size_t at = 0; at < 4 * count; at += VECTOR)
            v32_store_bytes(out + at, v32_and(v32_load_bytes(x + at), mask));
        return;
    }
    /* Above 2^17, a word's upper half and floor(2^33 / q) < 2^16 give the quotient with no high
     * product. Each of them loses less than 1/2, so it is still at most 1 short. */
    if (!is_signed && m->q >> 17) {
        const v32 factor = v32_splat((int32_t)(m->reciprocal >> 31));
        RK_NO_UNROLL
        for (size_t at = 0; at < 4 * count; at += 2 * VECTOR) {
            RK_UNROLL
            for (size_t j = 0; j < 2; j++) {
                const v32 a = v32_load_bytes(x + at + j * VECTOR);
                const v32 quotient =
                    v32_shr_unsigned(v32_mul_wrap(v32_shr_unsigned(a, 16), factor), 17);
                v32_store_bytes(out + at + j * VECTOR,
                                u32_fold(v32_sub_wrap(a, v32_mul_wrap(quotient, q)), q));
            }
        }
        return;
    }
    if (is_signed) {
        RK_NO_UNROLL
        for (size_t at = 0; at < 4 * count; at += VECTOR) {
            const v32 a = v32_load_bytes(x + at), negative = v32_greater(v32_splat(0), a);
            v32_store_bytes(out + at,
                            sub_mod(reduce_word(a, reciprocal, q), v32_and(wrap, negative), q));
        }
        return;
    }
    RK_NO_UNROLL
    for (size_t at = 0; at < 4 * count; at += 2 * VECTOR) {
        const v32 a = v32_load_bytes(x + at), b = v32_load_bytes(x + at + VECTOR);
        v32_store_bytes(out + at, reduce_word(a, reciprocal, q));
        v32_store_bytes(out + at + VECTOR, reduce_word(b, reciprocal, q));
    }
}

/* For q <= 2^31. The reciprocal's lower half is Shoup's companion of 2^32 (mod q). */
static void reduce_64_to_32(uint8_t *out, const uint8_t *x, size_t count, bool is_signed,
                            const modulus *m) {
    const v32 q = v32_splat((int32_t)m->q), reciprocal = v32_splat((int32_t)(m->reciprocal >> 32));
    const v32 weight = v32_splat((int32_t)(0 - (m->reciprocal >> 32) * m->q));
    const v32 companion = v32_splat((int32_t)m->reciprocal);
    const v32 wrap = v32_splat((int32_t)(0 - m->reciprocal * m->q));
    /* For `crt`'s primes the reciprocal is 4 * 2^32 + companion. Three of its four partial products
     * with a give a quotient that is at most 3 short, and 4q fits in a lane. */
    if (!is_signed && m->reciprocal >> 32 == 4) {
        const v32 twice = u32_add(q, q);
        RK_NO_UNROLL
        for (size_t at = 0; at < 4 * count; at += VECTOR) {
            v32 low, high;
            load_unzipped(&low, &high, x + 2 * at);
            const v32 quadruple = u32_add(u32_add(high, high), u32_add(high, high));
            const v32 quotient = u32_add(u32_add(quadruple, v32_shr_unsigned(low, 30)),
                                         v32_mul_high_unsigned(high, companion));
            const v32 r = v32_sub_wrap(low, v32_mul_wrap(quotient, q));
            v32_store_bytes(out + at, u32_fold(u32_fold(r, twice), q));
        }
        return;
    }
    RK_NO_UNROLL
    for (size_t at = 0; at < 4 * count; at += VECTOR) {
        v32 low, high;
        load_unzipped(&low, &high, x + 2 * at);
        const v32 upper = u32_fold(u32_shoup(high, weight, companion, q), q);
        v32 r = u32_fold(u32_add(upper, reduce_word(low, reciprocal, q)), q);
        if (is_signed) r = sub_mod(r, v32_and(wrap, v32_greater(v32_splat(0), high)), q);
        v32_store_bytes(out + at, r);
    }
}

static void reduce_64_to_64(uint8_t *out, const uint8_t *x, size_t count, bool is_signed,
                            const modulus *m) {
    const uint64_t q = m->q, reciprocal = m->reciprocal, wrap = 0 - reciprocal * q;
    /* Above 2^63, one subtraction is enough. */
    if (!is_signed && q >> 63) {
        const wide once = wide_splat(q);
        RK_NO_UNROLL
        for (size_t at = 0; at < 8 * count; at += sizeof(wide)) {
            wide a;
            rk_copy(&a, x + at, sizeof a);
            a = u64_sub_mod(a, once, once);
            rk_copy(out + at, &a, sizeof a);
        }
        return;
    }
    /* Between 2^34 and 2^62, a's upper half alone gives a quotient that is at most 2 short,
     * and that fits in half a word. */
    if (!is_signed && q >> 34 && !(q >> 62)) {
        const wide once = wide_splat(q), factor = wide_splat(reciprocal);
        RK_NO_UNROLL
        for (size_t at = 0; at < 8 * count; at += sizeof(wide)) {
            wide a;
            rk_copy(&a, x + at, sizeof a);
            const wide quotient = wide_carry(wide_mul_lower(wide_upper(a), factor));
            const wide taken = u64_add(wide_mul_lower(quotient, once),
                                       wide_shl(wide_mul_lower(quotient, wide_upper(once)), 32));
            a = u64_fold(u64_fold(wide_sub(a, taken), u64_add(once, once)), once);
            rk_copy(out + at, &a, sizeof a);
        }
        return;
    }
#ifdef VEC_UNSIGNED64
    const wide qs = wide_splat(q), factor = wide_splat(reciprocal), zero = wide_splat(0);
    const wide excess = wide_splat(is_signed ? wrap : 0);
    RK_NO_UNROLL
    for (size_t at = 0; at < 8 * count; at += sizeof(wide)) {
        const wide a = v64_load_bytes(x + at), taken = wide_mul(wide_mul_high(a, factor), qs);
        const wide r = u64_sub_mod(wide_sub(a, taken), qs, qs);
        const wide negative = wide_sub(zero, wide_shr(a, 63));
        v64_store_bytes(out + at, u64_sub_mod(r, wide_and(excess, negative), qs));
    }
#else
    RK_NO_UNROLL
    for (size_t i = 0; i < count; i++) {
        const uint64_t a = load_u64(x + 8 * i);
        uint64_t r = word_sub_mod(a - word_mul_high(a, reciprocal) * q, q, q);
        if (is_signed) r = word_sub_mod(r, wrap & word_negative(a), q);
        store_u64(out + 8 * i, r);
    }
#endif
}

/* For extended integers that are smaller than q: a negative one needs only q added. */
static void reduce_small_to_64(uint8_t *out, const uint8_t *x, size_t count, bool is_signed,
                               const modulus *m) {
    const wide q = wide_splat(m->q);
    (void)is_signed;
    RK_NO_UNROLL
    for (size_t at = 0; at < 8 * count; at += sizeof(wide)) {
        wide a;
        rk_copy(&a, x + at, sizeof a);
        a = u64_from_signed(a, q);
        rk_copy(out + at, &a, sizeof a);
    }
}

/* Sign-extends or zero-extends integers to 4 or 8 bytes. */
RK_INLINE void extend(uint8_t *out, bool wide_out, const uint8_t *x, size_t count, uint32_t kind) {
#define EXTEND(type)                                         \
    for (size_t i = 0; i < count; i++) {                     \
        type value;                                          \
        rk_copy(&value, x + i * sizeof value, sizeof value); \
        set_residue(out, i, wide_out, (uint64_t)value);      \
    }                                                        \
    break
    switch (kind) {
    case KIND_U8:
        EXTEND(uint8_t);
    case KIND_I8:
        EXTEND(int8_t);
    case KIND_U16:
        EXTEND(uint16_t);
    case KIND_I16:
        EXTEND(int16_t);
    case KIND_U32:
        EXTEND(uint32_t);
    case KIND_I32:
        EXTEND(int32_t);
    default:
        EXTEND(uint64_t);
    }
}

void residues_reduce(uint8_t *out, bool wide_out, size_t count, const operand *from,
                     const modulus *m) {
    const unsigned log_size = KIND_LOG_BYTES(from->kind);
    const bool is_signed = KIND_IS_SIGNED(from->kind), wide_in = wide_out || log_size == 3;
    const bool wide_result = wide_out || (wide_in && m->q > 1u << 31);
    reducer *reduce = wide_result ? reduce_64_to_64 : wide_in ? reduce_64_to_32 : reduce_32_to_32;
    if (wide_out && log_size < 3 && m->q >> (8 << log_size)) reduce = reduce_small_to_64;

    size_t at = 0;
    if (log_size == 2u + wide_in && wide_result == wide_out) {
        at = from->count - from->count % STEP;
        reduce(out, from->bytes, at, is_signed, m);
    }
    for (; at < from->count; at += CHUNK) {
        const size_t length = from->count - at < CHUNK ? from->count - at : CHUNK;
        RK_ALIGNED uint8_t chunk[8 * CHUNK];
        if (length < CHUNK) rk_zero(chunk, sizeof chunk);
        if (wide_in)
            extend(chunk, true, from->bytes + (at << log_size), length, from->kind);
        else
            extend(chunk, false, from->bytes + (at << log_size), length, from->kind);
        reduce(chunk, chunk, CHUNK, is_signed, m);
        residues_copy(out + at * residue_bytes(wide_out), wide_out, chunk, wide_result, length);
    }
    if (count > from->count)
        rk_zero(out + from->count * residue_bytes(wide_out),
                (count - from->count) * residue_bytes(wide_out));
}

/* Reduces words to 16 bits each, for q < 2^14. count is a multiple of STEP. */
static void reduce_32_to_16(uint8_t *out, const uint8_t *x, size_t count, const modulus *m) {
    const v32 q = v32_splat((int32_t)m->q), reciprocal = v32_splat((int32_t)(m->reciprocal >> 32));
#ifdef VEC_SCALAR
    for (size_t i = 0; i < count; i++)
        ((coef16 *)out)[i] = (int16_t)reduce_word(v32_load_bytes(x + 4 * i), reciprocal, q);
#else
    const v16 short_q = v16_splat((int16_t)m->q);
    RK_NO_UNROLL
    for (size_t i = 0; i < count; i += V16_LANES) {
        v32 a[2];
        RK_UNROLL
        for (size_t j = 0; j < 2; j++) {
            a[j] = v32_load_bytes(x + 4 * i + j * VECTOR);
            a[j] = v32_sub_wrap(a[j], v32_mul_wrap(v32_mul_high_unsigned(a[j], reciprocal), q));
        }
        /* Each is below 2q < 2^15, so the last correction can run in 16-bit lanes, twice as many at
         * once. */
        const v16 r = v16_narrow(a[0], a[1]);
        v16_store_bytes(out + 2 * i, v16_min_unsigned(r, v16_sub_wrap(r, short_q)));
    }
#endif
}

void residues_reduce_short(uint8_t *out, size_t count, const operand *from, const modulus *m) {
    size_t at = from->kind == KIND_U32 ? from->count - from->count % CHUNK : 0;
    reduce_32_to_16(out, from->bytes, at, m);
    for (; at < from->count; at += CHUNK) {
        const size_t length = from->count - at < CHUNK ? from->count - at : CHUNK;
        const operand piece = {from->bytes + (at << KIND_LOG_BYTES(from->kind)), length,
                               from->kind};
        RK_ALIGNED uint8_t words[4 * CHUNK];
        residues_reduce(words, false, CHUNK, &piece, m);
        reduce_32_to_16(out + 2 * at, words, CHUNK, m);
    }
    if (at < count) rk_zero(out + 2 * at, 2 * (count - at));
}

void residues_add(uint8_t *out, const uint8_t *a, const uint8_t *b, bool subtract, bool is_wide,
                  size_t count, const modulus *m) {
    const uint64_t q = m->q;
    size_t i = 0;
    for (const v32 qs = v32_splat((int32_t)q); !is_wide && i + V32_LANES <= count; i += V32_LANES) {
        const v32 right = v32_load_bytes(b + 4 * i);
        v32_store_bytes(out + 4 * i, sub_mod(v32_load_bytes(a + 4 * i),
                                             subtract ? right : v32_sub_wrap(qs, right), qs));
    }
#ifdef VEC_WIDE
    for (const v64 qs = v64_splat(q); is_wide && i + V64_LANES <= count; i += V64_LANES) {
        const v64 right = v64_load_bytes(b + 8 * i);
        v64_store_bytes(out + 8 * i, u64_sub_mod(v64_load_bytes(a + 8 * i),
                                                 subtract ? right : v64_sub_wrap(qs, right), qs));
    }
#endif
    for (; i < count; i++) {
        const uint64_t right = residue_at(b, i, is_wide);
        set_residue(out, i, is_wide,
                    word_sub_mod(residue_at(a, i, is_wide), subtract ? right : q - right, q));
    }
}

void residues_copy(uint8_t *out, bool out_wide, const uint8_t *x, bool is_wide, size_t count) {
    if (out_wide == is_wide)
        rk_copy(out, x, count * residue_bytes(is_wide));
    else if (out_wide)
        extend(out, true, x, count, KIND_U32);
    else
        extend(out, false, x, count, KIND_U64);
}

void residues_unzip(uint8_t *out, const uint8_t *x, bool is_wide, size_t count) {
    const size_t half = count / 2;
    size_t i = 0;
    for (; !is_wide && i + V32_LANES <= half; i += V32_LANES) {
        v32 even, odd;
        load_unzipped(&even, &odd, x + 8 * i);
        v32_store_bytes(out + 4 * i, even);
        v32_store_bytes(out + 4 * (half + i), odd);
    }
#if VEC_BYTES == 64
    for (; is_wide && i + V64_LANES <= half; i += V64_LANES) {
        v64 even = v64_load_bytes(x + 16 * i), odd = v64_load_bytes(x + 16 * i + VECTOR);
        v64_unzip64(&even, &odd);
        v64_store_bytes(out + 8 * i, even);
        v64_store_bytes(out + 8 * (half + i), odd);
    }
#endif
    for (i *= 2; i < count; i++)
        set_residue(out, i % 2 * half + i / 2, is_wide, residue_at(x, i, is_wide));
}

void residues_zip(uint8_t *out, const uint8_t *x, bool is_wide, size_t count) {
    const size_t half = count / 2;
    size_t i = 0;
    for (; !is_wide && i + V32_LANES <= half; i += V32_LANES) {
        v32 a = v32_load_bytes(x + 4 * i), b = v32_load_bytes(x + 4 * (half + i));
#ifndef VEC_SCALAR
        v32_zip32(&a, &b);
        v32_swap_halves(&a, &b);
#endif
        v32_store_bytes(out + 8 * i, a);
        v32_store_bytes(out + 8 * i + VECTOR, b);
    }
#if VEC_BYTES == 64
    for (; is_wide && i + V64_LANES <= half; i += V64_LANES) {
        v64 a = v64_load_bytes(x + 8 * i), b = v64_load_bytes(x + 8 * (half + i));
        v64_zip64(&a, &b);
        v64_store_bytes(out + 16 * i, a);
        v64_store_bytes(out + 16 * i + VECTOR, b);
    }
#endif
    for (i *= 2; i < count; i++)
        set_residue(out, i, is_wide, residue_at(x, i % 2 * half + i / 2, is_wide));
}
