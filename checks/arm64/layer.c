/* Runs each operation of portable.h and lanes.h on lanes that favour the ends of their ranges, at
 * every alignment, and prints a digest for each. Every target must print the same at one width. */
#include <stdio.h>

#include "vec/vec.h"

enum { SAMPLES = 4000 };

static uint64_t state, digest;
static uint8_t memory[4 * VEC_BYTES], result[3 * VEC_BYTES], gather[256][16];
static uint8_t *a, *b, *out;
static int count; /* of bits, hidden from the compiler */

static uint64_t next(void) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return state >> 32;
}

static void draw(int sample) {
    static const uint16_t EDGES[] = {0, 0, 1, 0x7fff, 0x8000, 0x8001, 0xffff, 0xffff};
    a = memory + sample % VEC_BYTES;
    b = a + VEC_BYTES;
    out = result + sample % VEC_BYTES;
    for (size_t i = 0; i < 2 * VEC_BYTES; i += 2) {
        const uint16_t lane = sample / VEC_BYTES % 2 ? (uint16_t)next() : EDGES[next() % 8];
        rk_copy(a + i, &lane, 2);
    }
    count = (int)(next() % 64);
    rk_zero(result, sizeof result);
}

#define CHECK(name, statement)                                                                    \
    state = digest = 1;                                                                           \
    for (int sample = 0; sample < SAMPLES; sample++) {                                            \
        draw(sample);                                                                             \
        statement;                                                                                \
        for (size_t i = 0; i < sizeof result; i++) digest = (digest ^ result[i]) * 0x100000001b3; \
    }                                                                                             \
    printf("%s %016llx\n", #name, (unsigned long long)digest)

#define A(type) type##_load_bytes(a)
#define B(type) type##_load_bytes(b)
#define GIVES(type, name, ...) CHECK(name, type##_store_bytes(out, name(__VA_ARGS__)))
#define BINARY(type, name) GIVES(type, type##_##name, A(type), B(type))
#define SHIFT(type, name, bits) GIVES(type, type##_##name, A(type), count % (bits))
#define MOVE(type, name)                        \
    CHECK(type##_##name, {                      \
        type x = A(type);                       \
        type y = B(type);                       \
        type##_##name(&x, &y);                  \
        type##_store_bytes(out, x);             \
        type##_store_bytes(out + VEC_BYTES, y); \
    })

static void sixteen(void) {
    GIVES(v16, v16_load, (const coef16 *)a);
    CHECK(v16_store, v16_store((coef16 *)out, A(v16)));
    GIVES(v16, v16_load_const, (const int16_t *)memory);
    GIVES(v16, v16_load_repeat, a, 1u << count % 4);
    GIVES(v16, v16_splat, (int16_t)load_u32(a));
    BINARY(v16, add);
    BINARY(v16, sub);
    BINARY(v16, mul);
    BINARY(v16, add_wrap);
    BINARY(v16, sub_wrap);
    BINARY(v16, mul_wrap);
    BINARY(v16, mul_high);
    /* Both factors must not be -2^15. */
    GIVES(v16, v16_mul_q15, A(v16), v16_or(B(v16), v16_splat(1)));
    BINARY(v16, min_unsigned);
    BINARY(v16, greater);
    BINARY(v16, and);
    BINARY(v16, or);
    BINARY(v16, xor);
    BINARY(v16, blend_pairs);
    SHIFT(v16, shl, 16);
    SHIFT(v16, shr, 16);
    SHIFT(v16, shr_unsigned, 16);
    GIVES(v32, v16_dot, A(v16), B(v16));
    GIVES(v16, v16_swap_pairs, A(v16));
}

static void wider(void) {
    GIVES(v32, v32_load, (const coef32 *)a);
    CHECK(v32_store, v32_store((coef32 *)out, A(v32)));
    GIVES(v32, v32_load_const, (const int32_t *)memory);
    GIVES(v32, v32_load_repeat, a, 1u << count % 3);
    GIVES(v32, v32_load_widen, (const coef16 *)a);
    GIVES(v32, v32_splat, (int32_t)load_u32(a));
    BINARY(v32, add);
    BINARY(v32, sub);
    BINARY(v32, mul);
    BINARY(v32, add_wrap);
    BINARY(v32, sub_wrap);
    BINARY(v32, mul_wrap);
    BINARY(v32, mul_high_unsigned);
    BINARY(v32, min_unsigned);
    BINARY(v32, greater);
    BINARY(v32, and);
    BINARY(v32, or);
    BINARY(v32, xor);
    GIVES(v32, v32_abs, A(v32));
    SHIFT(v32, shl, 32);
    SHIFT(v32, shl_wrap, 32);
    SHIFT(v32, shr, 32);
    SHIFT(v32, shr_unsigned, 32);
    GIVES(v64, v64_splat, load_u64(a));
    BINARY(v64, add_wrap);
    BINARY(v64, and);
    BINARY(v64, or);
    BINARY(v64, xor);
    BINARY(v64, and_not);
    SHIFT(v64, shl_wrap, 64);
    SHIFT(v64, shr_unsigned, 64);
}

static void moves(void) {
    GIVES(v16, v16_shuffle_bytes, A(v16), v16_and(B(v16), v16_splat((int16_t)0x8f8f)));
    GIVES(v16, v16_load_halves, a, 12);
    CHECK(v16_store_halves, v16_store_halves(out, 12, A(v16)));
    /* What lies past the new end is not defined. */
    CHECK(v16_append_below,
          v16_store(v16_append_below((coef16 *)out, A(v16), B(v16), gather), v16_splat(1)));
    GIVES(v16, v16_narrow, v32_shr(A(v32), 16), v32_shr(B(v32), 16));
    GIVES(v32, v16_as_v32, A(v16));
    GIVES(v16, v32_as_v16, A(v32));
    GIVES(v64, v32_as_v64, A(v32));
    GIVES(v32, v64_as_v32, A(v64));
    MOVE(v16, zip16);
    MOVE(v16, zip32);
    MOVE(v16, unzip16);
    MOVE(v16, unzip32);
    MOVE(v32, zip32);
    MOVE(v32, unzip32);
    MOVE(v64, zip64);
    MOVE(v16, swap_halves);
    MOVE(v32, swap_halves);
    MOVE(v64, swap_halves);
}

int main(void) {
    for (size_t mask = 0; mask < 256; mask++) {
        uint8_t *order = gather[mask];
        for (uint8_t byte = 0; byte < 16; byte++)
            if (mask >> byte / 2 & 1) *order++ = byte;
    }
    sixteen();
    wider();
    moves();
    return 0;
}
