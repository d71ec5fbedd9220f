/* The lemmas of the 16-bit primitives, over their whole domains. Each check compares the vector
 * code with exact 32-bit integers, and with the bound that the interval build assumes. Prints the
 * number of failures of each. */
#include <stdio.h>
#include <stdlib.h>

#include "arith/barrett16.h"
#include "arith/montgomery16.h"
#include "arith/plantard.h"
#include "arith/product16.h"

enum { ALL = 1 << 16 };
static const int32_t MODULI[] = {3329, 7681, 12289};

/* Every 16-bit value in order, and the results for them. */
static int16_t every[ALL], result[ALL];

#define EACH_VECTOR(i) for (size_t i = 0; i < ALL; i += V16_LANES)
#define EACH_MODULUS(q) for (int32_t q, m = 0; m < 3 && (q = MODULI[m]); m++)

static uint32_t inverse_of(uint32_t q) {
    uint32_t inverse = q;
    for (int i = 0; i < 4; i++) inverse *= 2 - q * inverse;
    return inverse;
}

/* Dividing exactly by q, through its inverse, maps the multiples of q to the smallest numbers. */
static inline bool divides(int32_t q, uint32_t inverse, int32_t x) {
    return (uint32_t)abs(x) * inverse <= UINT32_MAX / (uint32_t)q;
}

static int barrett_failures(int32_t w, int32_t q) {
    const int32_t scaled = BARRETT16_SCALED(w, q), error = abs(w * 32768 - scaled * q);
    const twiddle16 factor = {v16_splat((int16_t)w), v16_splat((int16_t)scaled)};
    const v16 modulus = v16_splat((int16_t)q);
    EACH_VECTOR(i) {
        const v16 a = v16_load(every + i);
        v16_store(result + i, w == 1 ? v16_reduce(a, factor.scaled, modulus)
                                     : v16_mul_const(a, factor, modulus));
    }
    const uint32_t inverse = inverse_of((uint32_t)q);
    int failures = 2 * error > q;
    for (size_t i = 0; i < ALL; i++)
        failures += !divides(q, inverse, every[i] * w - result[i]) |
                    (abs(result[i]) > BARRETT16_BOUND(abs(every[i]), error, q));
    return failures;
}

static int canonical_failures(int32_t q) {
    EACH_VECTOR(i) v16_store(result + i, v16_canonical(v16_load(every + i), v16_splat((int16_t)q)));
    int failures = 0;
    for (int32_t a = -q; a < q; a++) failures += result[a + ALL / 2] != (a < 0 ? a + q : a);
    return failures;
}

/* Every x with this upper half, in both the even and the odd lanes. */
static int montgomery_failures(int32_t upper, int32_t q) {
    static int32_t x[ALL];
    const int16_t inverse = (int16_t)inverse_of((uint32_t)q);
    for (size_t i = 0; i < ALL; i++) x[i] = upper * 65536 + every[i];
    EACH_VECTOR(i) {
        v32 even = v32_load(x + i), odd = v32_load(x + i + V32_LANES);
        v32_swap_halves(&even, &odd), v32_unzip32(&even, &odd);
        v16_store(result + i,
                  v16_montgomery_reduce(even, odd, montgomery16_of((int16_t)q, inverse)));
    }
    /* r * R = x - m * q for a 16-bit m gives both the residue and the bound. */
    int failures = 0;
    for (size_t i = 0; i < ALL; i++)
        failures += result[i] * 65536 != x[i] - (int16_t)(every[i] * inverse) * q;
    return failures;
}

static int product_failures(int32_t b, int32_t q) {
    const int16_t inverse = (int16_t)inverse_of((uint32_t)q);
    for (size_t i = ALL / 4; i < 3 * ALL / 4; i += V16_LANES)
        v16_store(result + i, v16_montgomery_product(v16_load(every + i), v16_splat((int16_t)b),
                                                     v16_splat((int16_t)q), v16_splat(inverse)));
    int failures = 0;
    for (size_t i = ALL / 4; i < 3 * ALL / 4; i++) {
        const int32_t x = every[i] * b;
        failures += (result[i] * 65536 != x - (int16_t)(x * inverse) * q) |
                    (abs(result[i]) > PRODUCT16_BOUND(abs(every[i]), abs(b), q));
    }
    return failures;
}

static int plantard_failures(int32_t q, int32_t step) {
    const plantard_modulus p = {q, 14 - (31 - __builtin_clz((unsigned)q)), inverse_of((uint32_t)q)};
    const int32_t limit = (q << p.alpha) * (q << p.alpha), radix = (int32_t)((1ll << 32) % q);
    int failures = 0;
    for (int32_t x = -limit; x <= limit; x += step) {
        const int32_t r = plantard_reduce(x, p);
        failures += !divides(q, p.inverse, r * radix + x) | (abs(r) > q / 2);
    }
    return failures;
}

/* With an argument k, it checks only every k-th modulus or factor, to be quick in an emulator. */
int main(int count, char **arguments) {
    const int32_t step = count > 1 ? atoi(arguments[1]) : 1;
    int barrett = 0, canonical = 0, montgomery = 0, product = 0, plantard = 0;
    for (int32_t i = 0; i < ALL; i++) every[i] = (int16_t)(i - ALL / 2);
    for (int32_t q = 3; q < ALL / 2; q += 2 * step)
        barrett += barrett_failures(1, q), canonical += canonical_failures(q);
    EACH_MODULUS(q) {
        const int32_t upper = 32767 - q / 2;
        for (int32_t w = -q / 2; w <= q / 2; w += step) barrett += barrett_failures(w, q);
        for (int32_t x = -upper; x <= upper && q < 8192; x += step)
            montgomery += montgomery_failures(x, q);
        for (int32_t b = -ALL / 4; b < ALL / 4; b += step) product += product_failures(b, q);
        plantard += plantard_failures(q, step);
    }
    printf("barrett %d, canonical %d, montgomery %d, product %d, plantard %d\n", barrett, canonical,
           montgomery, product, plantard);
    return 0;
}
