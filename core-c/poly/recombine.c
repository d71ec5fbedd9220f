#include "recombine.h"

#define VEC_PREFER_SCALAR
#include "../arith/unsigned32.h"
#include "../arith/word64.h"

/* A block's digits, 2 KiB for each prime, stay in the first-level cache between the passes. */
enum { VECTOR = 4 * V32_LANES, BLOCK = 512 };

#define EACH_VECTOR(at, count) \
    RK_NO_UNROLL               \
    for (size_t at = 0; at < 4 * (count); at += VECTOR)

/* Garner's algorithm, in place. The primes are within a factor of 2 of each other, so 2 p[i]
 * exceeds any digit. */
static void find_digits(uint8_t *x, size_t stride, size_t count, size_t primes,
                        const crt_constants *c) {
    for (size_t i = 0; i < primes; i++) {
        const v32 p = v32_splat((int32_t)c->p[i]), twice = u32_add(p, p);
        uint8_t *digits = x + i * stride;
        for (size_t j = 0; j < i; j++) {
            const v32 w = v32_splat((int32_t)c->inverse[i][j][0]),
                      companion = v32_splat((int32_t)c->inverse[i][j][1]);
            EACH_VECTOR(at, count) {
                const v32 rest = u32_offset_sub(v32_load_bytes(digits + at),
                                                v32_load_bytes(x + j * stride + at), twice);
                v32_store_bytes(digits + at, u32_fold(u32_shoup(rest, w, companion, p), p));
            }
        }
        if (i + 1 < primes) continue;
        const v32 half = v32_splat((int32_t)(c->p[i] / 2));
        EACH_VECTOR(at, count)
        v32_store_bytes(digits + at, u32_fold(u32_add(v32_load_bytes(digits + at), half), p));
    }
}

/* For q <= 2^31, in lanes. */
static void sum_narrow(uint8_t *out, const uint8_t *x, size_t stride, size_t count, size_t primes,
                       const crt_constants *c, uint64_t modulus_q) {
    const v32 q = v32_splat((int32_t)modulus_q), offset = v32_splat((int32_t)c->weight[primes]);
    for (size_t i = 0; i < primes; i++) {
        const v32 w = v32_splat((int32_t)c->weight[i]),
                  companion = v32_splat((int32_t)c->companion[i]);
        EACH_VECTOR(at, count) {
            const v32 term =
                u32_fold(u32_shoup(v32_load_bytes(x + i * stride + at), w, companion, q), q);
            v32_store_bytes(out + at,
                            u32_fold(u32_add(term, i ? v32_load_bytes(out + at) : offset), q));
        }
    }
}

/* For a power of two, where the sum may wrap. */
static void sum_wrapping(uint8_t *out, bool wide, const uint8_t *x, size_t stride, size_t count,
                         size_t primes, const crt_constants *c, uint64_t q) {
    for (size_t at = 0; at < count; at++) {
        uint64_t total = c->weight[primes];
        for (size_t i = 0; i < primes; i++)
            total += c->weight[i] * load_u32(x + i * stride + 4 * at);
        set_residue(out, at, wide, total & (q - 1));
    }
}

/* For any other q. The sum is high * 2^30 + low, in two's complement. Companions of 31 bits give a
 * quotient that is short by less than 1/2 for each digit, and by 1 from rounding down, so what
 * remains is below 4q; `high` may wrap on the way, as it ends small. */
static void sum_any(uint8_t *out, bool wide, const uint8_t *x, size_t stride, size_t count,
                    size_t primes, const crt_constants *c, uint64_t q) {
    const uint64_t mask = (1 << 30) - 1;
    for (size_t at = 0; at < count; at++) {
        uint64_t high = c->weight[primes] >> 30, low = c->weight[primes] & mask;
        uint64_t quotient = c->companion[primes] / 2;
        for (size_t i = 0; i < primes; i++) {
            const uint64_t digit = load_u32(x + i * stride + 4 * at);
            high += digit * (c->weight[i] >> 30);
            low += digit * (c->weight[i] & mask);
            quotient += digit * (c->companion[i] / 2);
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
        set_residue(out, at, wide, (high << 30) + low);
    }
}

void crt_recombine(uint8_t *out, bool wide, uint8_t *x, size_t stride, size_t count, size_t primes,
                   const crt_constants *c, uint64_t q) {
    for (size_t at = 0; at < count; at += BLOCK) {
        const size_t length = count - at < BLOCK ? count - at : BLOCK;
        uint8_t *to = out + at * residue_bytes(wide), *digits = x + 4 * at;
        find_digits(digits, stride, length, primes, c);
        if (!wide && q <= 1u << 31)
            sum_narrow(to, digits, stride, length, primes, c, q);
        else if ((q & (q - 1)) == 0)
            sum_wrapping(to, wide, digits, stride, length, primes, c, q);
        else
            sum_any(to, wide, digits, stride, length, primes, c, q);
    }
}
