/* The lemmas of the 32-bit and 64-bit primitives, whose domains are too large to exhaust: seeded
 * samples that favour the ends of each range, against 128-bit integers. Prints the failures. */
#include <stdio.h>
#include <stdlib.h>

#include "arith/float64.h"
#include "arith/fraction32.h"
#include "arith/goldilocks.h"
#include "arith/modular.h"
#include "arith/rounding.h"
#include "arith/unsigned32.h"
#include "arith/unsigned52.h"

/* AVX-512 has the 52-bit kernel, and not K-RED's. */
#ifndef VEC_MUL52
#include "arith/kred32.h"
#endif

typedef unsigned __int128 u128;
typedef __int128 i128;

static int failures;
#define CHECK(condition) ((condition) ? 0 : failures++ < 9 ? printf("line %d\n", __LINE__) : 0)

/* A number up to `most`: half the time, one near an end. */
static uint64_t sample(uint64_t most) {
    static uint64_t state = 1;
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    const uint64_t x = (uint64_t)((state & 2 ? state : state >> 56) % ((u128)most + 1));
    return state & 4 ? x : most - x;
}

static uint64_t inverse_of(uint64_t q) {
    uint64_t inverse = q;
    for (int i = 0; i < 5; i++) inverse *= 2 - q * inverse;
    return inverse;
}

#define S32(x) v32_splat((int32_t)(x))
#define LAST64(v) ((uint64_t)(v)[V64_LANES - 1])
#define LAST32(v) ((uint32_t)(LAST64(v32_as_v64(v)) >> 32))

static void check_unsigned(void) {
    const uint64_t q = 3 + 2 * sample((1 << 30) - 2), a = sample(UINT32_MAX), w = sample(q - 1);
    uint64_t r = LAST32(u32_shoup(S32(a), S32(w), S32((w << 32) / q), S32(q)));
    CHECK(r < 2 * q && r % q == a * w % q);
    r = LAST32(u32_montgomery(S32(a), S32(w), S32(q), S32(inverse_of(q))));
    CHECK(r <= (a * w >> 32) + q && r < 2 * q && (r << 32) % q == a * w % q);
    const uint64_t b = sample(65537);
    r = LAST32(u32_fermat(S32(a), S32(b), S32(65537)));
    CHECK(r < 2 * 65537 && r % 65537 == a * b % 65537);
}

static void check_wide(void) {
    const uint64_t q = 3 + 2 * sample((1ull << 61) - 2), a = sample(UINT64_MAX), w = sample(q - 1);
    const wide x = wide_splat(a), y = wide_splat(w);
    uint64_t r =
        LAST64(u64_shoup(x, y, wide_splat((uint64_t)(((u128)w << 64) / q)), wide_splat(0 - q)));
    CHECK(r < 4 * q && r % q == (u128)a * w % q);
    r = LAST64(u64_montgomery(x, y, wide_splat(q), wide_splat(inverse_of(q))));
    CHECK(r <= ((u128)a * w >> 64) + q && ((u128)r << 64) % q == (u128)a * w % q);
}

/* A word whose two digits each favour their ends, as the carries between them need. */
static uint64_t sample_digits(void) {
    const uint64_t upper = sample(UINT32_MAX);
    return upper << 32 | sample(UINT32_MAX);
}

static void check_goldilocks(void) {
    const uint64_t q = GOLDILOCKS, a = sample_digits(), w = sample_digits();
    const wide qs = wide_splat(q), shifted = goldilocks_shift(wide_splat(w), qs);
    CHECK(LAST64(shifted) == ((u128)w << 32) % q);
    const uint64_t r = LAST64(goldilocks_product(wide_splat(a), wide_splat(w), shifted, qs));
    CHECK(r < q && ((u128)r << 32) % q == (u128)a * w % q);
}

static void check_reduced(void) {
    const uint64_t q = 3 + 2 * sample(INT64_MAX - 1), a = sample(q - 1), b = sample(q - 1);
    const wide x = wide_splat(a), y = wide_splat(b);
    CHECK(LAST64(u64_add_mod(x, y, wide_splat(q))) == ((u128)a + b) % q);
    CHECK(LAST64(u64_sub_mod(x, y, wide_splat(q))) == ((u128)a + q - b) % q);
    const uint64_t small = a / 2, m = 1 + sample(INT64_MAX), large = sample(2 * m - 1);
    CHECK(LAST64(u64_from_signed(wide_splat(small), wide_splat(q))) == small);
    CHECK(LAST64(u64_from_signed(wide_splat(0 - small), wide_splat(q))) == (q - small) % q);
    CHECK(LAST64(u64_fold(wide_splat(large), wide_splat(m))) == large % m);
}

static void check_fraction(void) {
    const uint64_t p = (1 << 29) + 1 + sample((1 << 29) - 2), y = sample(p - 1);
    const uint64_t reciprocal = (1ull << (FRACTION_BITS + FRACTION_DROPPED_BITS)) / p;
    const uint64_t r = LAST32(u32_fraction(S32(y), S32(reciprocal)));
    CHECK(r * p <= y << FRACTION_BITS && y << FRACTION_BITS < (r + FRACTION_ERROR) * p);
}

/* The divisors fill their word, and need not be odd. */
static void check_division(void) {
    uint64_t d = (1ull << 31) + 1 + sample((1ull << 31) - 2);
    uint64_t a = sample(UINT32_MAX), b = sample(d - 1);
    CHECK(LAST32(u32_mul_mod(S32(a), S32(b), S32(d), S32(UINT64_MAX / d))) == a * b % d);
    d = (1ull << 63) + 1 + sample((1ull << 63) - 2);
    a = sample(UINT64_MAX);
    b = sample(d - 1);
    const wide reciprocal = wide_splat((uint64_t)(~(u128)0 / d));
    CHECK(LAST64(u64_mul_mod(wide_splat(a), wide_splat(b), wide_splat(d), reciprocal)) ==
          (u128)a * b % d);
}

static void check_round_shift(void) {
    int bits = (int)sample(31);
    uint64_t low = (1ull << bits) - 1, a = sample(UINT32_MAX), offset = sample(low);
    CHECK(LAST32(u32_round_shift(S32(a), S32(offset), S32(low), bits)) == (a + offset) >> bits);
    bits = (int)sample(63);
    low = (1ull << bits) - 1, a = sample(UINT64_MAX), offset = sample(low);
    CHECK(LAST64(u64_round_shift(wide_splat(a), wide_splat(offset), wide_splat(low), bits)) ==
          ((u128)a + offset) >> bits);
}

/* ceil(x * 2^(2 * bits) / q), by long division in two digits. */
static u128 fraction_above(uint64_t x, u128 q, int bits) {
    const u128 top = (u128)x << bits;
    return (top / q << bits) + ((top % q << bits) + q - 1) / q;
}

/* h puts the sum near a multiple of q, on either side, where an error would show. */
static void check_quotient(int bits) {
    const u128 q = (u128)2 + sample((UINT64_MAX >> (64 - bits)) - 1);
    const uint64_t most = (uint64_t)(q - 1), a = sample(most), w = sample(most);
    const uint64_t h = (uint64_t)((q + sample(most) - (u128)a * w % q) % q);
    const u128 f = fraction_above(w, q, bits), o = fraction_above(h, q, bits);
    const v32 f32[] = {S32(f), S32(f >> 32)}, o32[] = {S32(o), S32(o >> 32)};
    const wide f64s[] = {wide_splat((uint64_t)f), wide_splat((uint64_t)(f >> 64))};
    const wide o64s[] = {wide_splat((uint64_t)o), wide_splat((uint64_t)(o >> 64))};
    const uint64_t r = bits == 32 ? LAST32(u32_quotient(S32(a), f32, o32))
                                  : LAST64(u64_quotient(wide_splat(a), f64s, o64s));
    CHECK(r == ((u128)a * w + h) / q);
}

static void check_float(void) {
    const int64_t q = (1 << 30) + 1 + 2 * (int64_t)sample((1ll << 49) - (1 << 29) - 1);
    const int64_t a = (int64_t)sample((1ll << 52) - (1 << 30)),
                  w = (int64_t)sample((uint64_t)q - 1) - q / 2;
    const f64_modulus m = f64_modulus_of((uint64_t)q, 1 / (double)q);
    const double r = f64_mul_mod(f64_splat((double)a), f64_splat((double)w), &m)[V64_LANES - 1];
    const i128 product = (i128)a * w, magnitude = product < 0 ? -product : product;
    CHECK((product - (int64_t)r) % q == 0 &&
          (int64_t)__builtin_fabs(r) <= q / 2 + (magnitude >> 52) + 2);
}

#ifdef VEC_MUL52
static void check_52(void) {
    const uint64_t q = 3 + 2 * sample((1ull << 49) - 2), w = sample(q - 1);
    const uint64_t a = sample((1ull << 52) - 1), b = sample((1ull << 51) - 1);
    const wide x = wide_splat(a), companion = wide_splat((uint64_t)(((u128)w << 52) / q));
    uint64_t r = LAST64(u52_shoup(x, wide_splat(w), companion, wide_splat(0 - q)));
    CHECK(r < 2 * q && r % q == (u128)a * w % q);
    r = LAST64(u52_montgomery(x, wide_splat(b), wide_splat(q), wide_splat(inverse_of(q))));
    CHECK(r <= ((u128)a * b >> 52) + q && ((u128)r << 52) % q == (u128)a * b % q);

    const uint64_t p = (1ull << 48) + 1 + sample((1ull << 52) - (1ull << 48) - 2),
                   y = sample(p - 1);
    const wide reciprocal = wide_splat((uint64_t)(((u128)1 << (52 + FRACTION52_BITS)) / p));
    r = LAST64(u52_add_fraction(x, wide_splat(y), reciprocal)) - a;
    CHECK((u128)r * p <= (u128)y << FRACTION52_BITS &&
          (u128)y << FRACTION52_BITS < (u128)(r + 2) * p);
}
#else
/* The vector code uses one dot product for two digits; the interval build follows the definition.
 */
static void check_kred(int32_t k, int m) {
    const int32_t c = (int32_t)(sample(UINT32_MAX) + 0x80000000), mask = (1 << m) - 1;
    const int32_t r = (int32_t)LAST32(v32_kred2x(S32(c), kred_modulus_of(k, m)));
    CHECK(r == k * k * (c & mask) - k * (c >> m & mask) + (c >> 2 * m));
    CHECK((r - (int64_t)k * k * c) % ((k << m) + 1) == 0);
}
#endif

/* With an argument k, it takes 1/k of the samples. */
int main(int count, char **arguments) {
    const int step = count > 1 ? atoi(arguments[1]) : 1;
    for (int i = 0; i < 1000000; i += step) {
        check_unsigned(), check_wide(), check_float();
        check_goldilocks(), check_reduced(), check_fraction();
        check_division(), check_round_shift(), check_quotient(32), check_quotient(64);
#ifdef VEC_MUL52
        check_52();
#else
        check_kred(3, 12), check_kred(15, 9), check_kred(13, 8);
#endif
    }
    printf("%d\n", failures);
    return 0;
}
