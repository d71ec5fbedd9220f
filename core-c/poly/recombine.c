#include "recombine.h"

#define VEC_PREFER_SCALAR
#include "../arith/fraction32.h"
#include "../arith/modular.h"
#include "../arith/unsigned52.h"

/* A block's digits, 2 KiB for each prime, stay in the first-level cache between the passes. */
enum { VECTOR = 4 * V32_LANES, BLOCK = 512 };

#define EACH_VECTOR(at, count) \
    RK_NO_UNROLL               \
    for (size_t at = 0; at < 4 * (count); at += VECTOR)

/* `count` integers, each as `terms` digits that lie `stride` bytes apart. The last digit is k. */
typedef struct {
    uint8_t *x;
    size_t stride, count, terms;
} digits;

RK_INLINE v32 digit_at(digits d, size_t term, size_t at) {
    return v32_load_bytes(d.x + term * d.stride + at);
}

/* The sum of digit[i] / p[i] is k + integer / M, so it is within CRT_PERCENT of k. Rounding finds k
 * as long as the errors of the fractions add up to less than the distance from CRT_PERCENT to one
 * half. */
_Static_assert(CRT_MAX_PRIMES *FRACTION_ERROR < (50 - CRT_PERCENT) * ((1 << FRACTION_BITS) / 100),
               "the quotient could round the wrong way");

static void find_quotients(digits d, const crt_constants *c) {
    const size_t primes = d.terms - 1;
    const v32 half = v32_splat(1 << (FRACTION_BITS - 1));
    uint8_t *k = d.x + primes * d.stride;
    for (size_t at = 0; at < 4 * d.count; at += 2 * VECTOR) {
        v32 total[2] = {half, half};
        RK_NO_UNROLL
        for (size_t i = 0; i < primes; i++) {
            const v32 reciprocal = v32_load_repeat(&c->reciprocal[i], 1);
            RK_UNROLL
            for (size_t j = 0; j < 2; j++)
                total[j] =
                    v32_add(total[j], u32_fraction(digit_at(d, i, at + j * VECTOR), reciprocal));
        }
        RK_UNROLL
        for (size_t j = 0; j < 2; j++)
            v32_store_bytes(k + at + j * VECTOR, v32_shr(total[j], FRACTION_BITS));
    }
}

/* For q <= 2^31, in lanes. */
static void sum_narrow(uint8_t *out, digits d, const crt_constants *c, uint64_t modulus_q) {
    const v32 q = v32_splat((int32_t)modulus_q);
    for (size_t i = 0; i < d.terms; i++) {
        const v32 w = v32_splat((int32_t)c->weight[i]),
                  companion = v32_splat((int32_t)(c->companion[i] >> 32));
        EACH_VECTOR(at, d.count) {
            const v32 term = u32_fold(u32_shoup(digit_at(d, i, at), w, companion, q), q);
            v32_store_bytes(out + at,
                            i ? u32_fold(u32_add(term, v32_load_bytes(out + at)), q) : term);
        }
    }
}

/* For a power of two up to 2^32, where the sum may wrap. */
static void sum_wrapping32(uint8_t *out, digits d, const crt_constants *c, uint64_t q) {
    const v32 mask = v32_splat((int32_t)(q - 1));
    for (size_t i = 0; i < d.terms; i++) {
        const v32 w = v32_splat((int32_t)c->weight[i]);
        EACH_VECTOR(at, d.count) {
            const v32 term = v32_mul_wrap(digit_at(d, i, at), w);
            v32_store_bytes(out + at,
                            v32_and(i ? v32_add_wrap(term, v32_load_bytes(out + at)) : term, mask));
        }
    }
}

/* The same, up to 2^64. */
static void sum_wrapping64(uint8_t *out, digits d, const crt_constants *c, uint64_t q) {
    EACH_VECTOR(at, d.count) {
#ifdef VEC_WIDE
        /* A weight's lower half makes 64-bit products, with the even and the odd digits apart. Of
         * those with its upper half, only 32 bits matter. */
        v64 even = v64_splat(0), odd = even;
        v32 upper = v32_splat(0);
        RK_NO_UNROLL
        for (size_t i = 0; i < d.terms; i++) {
            const uint8_t *weight = (const uint8_t *)&c->weight[i];
            const v32 digit = digit_at(d, i, at);
            const v64 pairs = v32_as_v64(digit), w = v32_as_v64(v32_load_repeat(weight, 1));
            even = v64_add_wrap(even, v64_mul_lower(pairs, w));
            odd = v64_add_wrap(odd, v64_mul_lower(v64_upper(pairs), w));
            upper = v32_add_wrap(upper, v32_mul_wrap(digit, v32_load_repeat(weight + 4, 1)));
        }
        even = v64_add_wrap(even, v64_shl_wrap(v32_as_v64(upper), 32));
        odd = v64_add_wrap(odd, v64_shl_wrap(v64_upper(v32_as_v64(upper)), 32));
        v64_zip64(&even, &odd);
        v64_swap_halves(&even, &odd);
        v64_store_bytes(out + 2 * at, v64_and(even, v64_splat(q - 1)));
        v64_store_bytes(out + 2 * at + VECTOR, v64_and(odd, v64_splat(q - 1)));
#else
        uint64_t total = 0;
        for (size_t i = 0; i < d.terms; i++) total += c->weight[i] * (uint32_t)digit_at(d, i, at);
        store_u64(out + 2 * at, total & (q - 1));
#endif
    }
}

/* For any other q. The sum is high * 2^30 + low, in two's complement. Companions of 31 bits give a
 * quotient that is short by less than 0.47 for each prime's digit, which is below 0.94 * 2^30, by
 * next to nothing for k, and by 1 from rounding down. So what remains is below 4q; `high` may wrap
 * on the way, as it ends small. */
static void sum_any(uint8_t *out, bool is_wide, digits d, const crt_constants *c, uint64_t q) {
    const uint64_t mask = (1 << 30) - 1;
    for (size_t at = 0; at < d.count; at++) {
        uint64_t high = 0, low = 0, quotient = 0;
        RK_NO_VECTORIZE
        for (size_t i = 0; i < d.terms; i++) {
            const uint64_t digit = load_u32(d.x + i * d.stride + 4 * at);
            high += digit * (c->weight[i] >> 30);
            low += digit * (c->weight[i] & mask);
            quotient += digit * (c->companion[i] >> 33);
        }
        high -= (quotient >> 31) * (q >> 30);
        low -= (quotient >> 31) * (q & mask);
        for (uint64_t times = 2; times; times--) {
            const uint64_t q_high = times * (q >> 30), q_low = times * (q & mask);
            const uint64_t fits =
                ~word_negative(high - q_high + (uint64_t)((int64_t)(low - q_low) >> 30));
            high -= q_high & fits;
            low -= q_low & fits;
        }
        set_residue(out, at, is_wide, (high << 30) + low);
    }
}

#ifdef VEC_MUL52
/* Digits of 8 bytes are few, so one pass finds both k and the sum. The fractions err by less than
 * 2^-45 in all. If `wraps`, q is a power of two. */
RK_INLINE void sum_wide_digits(uint8_t *out, bool is_wide, digits d, const crt_constants *c,
                               uint64_t modulus_q, bool wraps) {
    const wide q = wide_splat(modulus_q), minus_q = wide_splat(0 - modulus_q);
    const size_t primes = d.terms - 1;
    for (size_t at = 0; at < d.count; at += V64_LANES) {
        wide total = wide_splat(0), fractions = wide_splat((uint64_t)1 << (FRACTION52_BITS - 1));
        RK_UNROLL
        for (size_t i = 0; i <= CRT_MAX_WIDE_PRIMES; i++) {
            const wide w = wide_splat(c->weight[i]);
            const wide digit = i < primes ? v64_load_bytes(d.x + i * d.stride + 8 * at)
                                          : wide_shr(fractions, FRACTION52_BITS);
            total = wraps
                        ? u64_add(total, wide_mul(digit, w))
                        : u64_add_scaled(total, digit, w, wide_splat(c->companion[i]), q, minus_q);
            if (i == primes) break;
            fractions = u52_add_fraction(fractions, digit, wide_splat(c->reciprocal[i]));
        }
        if (wraps) total = wide_and(total, wide_splat(modulus_q - 1));
        if (is_wide)
            v64_store_bytes(out + 8 * at, total);
        else
            v64_store_lower(out + 4 * at, total);
    }
}
#endif

void crt_recombine(uint8_t *out, bool is_wide, uint8_t *x, RK_UNUSED bool wide_digits,
                   size_t stride, size_t count, size_t primes, const crt_constants *c, uint64_t q) {
#ifdef VEC_MUL52
    if (wide_digits) {
        const digits all = {x, stride, count, primes + 1};
        if ((q & (q - 1)) == 0)
            sum_wide_digits(out, is_wide, all, c, q, true);
        else
            sum_wide_digits(out, is_wide, all, c, q, false);
        return;
    }
#endif
    for (size_t at = 0; at < count; at += BLOCK) {
        const digits d = {x + 4 * at, stride, count - at < BLOCK ? count - at : BLOCK, primes + 1};
        uint8_t *to = out + at * residue_bytes(is_wide);
        find_quotients(d, c);
        if ((q & (q - 1)) == 0)
            (is_wide ? sum_wrapping64 : sum_wrapping32)(to, d, c, q);
        else if (!is_wide && q <= 1u << 31)
            sum_narrow(to, d, c, q);
        else
            sum_any(to, is_wide, d, c, q);
    }
}
