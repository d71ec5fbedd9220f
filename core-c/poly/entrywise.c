#include "entrywise.h"

#define VEC_PREFER_SCALAR
#include "../arith/modular.h"

enum { MOST_BLOCK_BYTES = 8 * ENTRY_BLOCK };

#define EACH_VECTOR(at, type, bytes) \
    RK_NO_UNROLL                     \
    for (size_t at = 0; at < (bytes); at += sizeof(type))

/* floor(w * 2^64 / q) for w < q, by long division with masks. */
static RK_NOINLINE uint64_t fraction_of(uint64_t w, uint64_t q) {
    uint64_t quotient = 0;
    RK_NO_UNROLL
    for (int i = 0; i < 64; i++) {
        const uint64_t carry = word_below(q - 1 - w, w);
        w = 2 * w - (q & carry);
        quotient = 2 * quotient - carry;
    }
    return quotient;
}

modulus plain_modulus(uint64_t q) { return (modulus){.q = q, .reciprocal = fraction_of(1, q)}; }

void entries_fill(uint8_t *x, size_t from, size_t to, bool is_wide, uint64_t value) {
    if (is_wide)
        for (size_t i = from; i < to; i++) store_u64(x + 8 * i, value);
    else
        for (size_t i = from; i < to; i++) store_u32(x + 4 * i, (uint32_t)value);
}

/* q in the form that the division of arith/modular.h needs: shifted until its top bit is set. A
 * power of two uses a mask instead. */
typedef struct {
    bool is_wide, is_power;
    int shift;
    uint64_t mask, d, reciprocal;
} divisor;

static divisor divisor_of(bool is_wide, const modulus *m) {
    const uint64_t q = is_wide ? m->q : (uint32_t)m->q;
    divisor by = {.is_wide = is_wide, .is_power = (q & (q - 1)) == 0, .mask = q - 1};
    if (by.is_power) return by;
    by.shift = __builtin_clzll(q) - (is_wide ? 0 : 32);
    by.d = q << by.shift;
    by.reciprocal = is_wide ? fraction_of(0 - by.d, by.d) : m->reciprocal >> by.shift;
    return by;
}

RK_INLINE void multiply_narrow(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t bytes,
                               divisor by) {
    const v32 mask = v32_splat((int32_t)by.mask), lift = v32_splat((int32_t)(1u << by.shift));
    const v32 d = v32_splat((int32_t)by.d), reciprocal = v32_splat((int32_t)by.reciprocal);
    EACH_VECTOR(at, v32, bytes) {
        const v32 x = v32_load_bytes(a + at), y = v32_load_bytes(b + at);
        if (by.is_power) {
            v32_store_bytes(out + at, v32_and(v32_mul_wrap(x, y), mask));
        } else {
            const v32 lifted = u32_mul_mod(x, v32_mul_wrap(y, lift), d, reciprocal);
            v32_store_bytes(out + at, v32_shr_unsigned(lifted, by.shift));
        }
    }
}

RK_INLINE void multiply_wide(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t bytes,
                             divisor by) {
    const wide mask = wide_splat(by.mask);
    const wide d = wide_splat(by.d), reciprocal = wide_splat(by.reciprocal);
    EACH_VECTOR(at, wide, bytes) {
        const wide x = wide_at(a + at), y = wide_at(b + at);
        if (by.is_power) {
            set_wide(out + at, wide_and(wide_mul(x, y), mask));
        } else {
            const wide lifted = u64_mul_mod(x, wide_shl(y, by.shift), d, reciprocal);
            set_wide(out + at, wide_shr(lifted, by.shift));
        }
    }
}

static RK_NOINLINE void multiply(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t bytes,
                                 const divisor *by) {
    if (by->is_wide)
        multiply_wide(out, a, b, bytes, *by);
    else
        multiply_narrow(out, a, b, bytes, *by);
}

void entries_multiply(uint8_t *out, const uint8_t *a, const uint8_t *b, bool is_wide, size_t count,
                      const modulus *m) {
    const divisor by = divisor_of(is_wide, m);
    multiply(out, a, b, count * residue_bytes(is_wide), &by);
}

/* For a q so large that Shoup's product would overflow a word. */
static void add_scaled_by_division(uint8_t *sum, const uint8_t *a, uint64_t w, bool is_wide,
                                   size_t count, const modulus *m) {
    const divisor by = divisor_of(is_wide, m);
    const size_t block = ENTRY_BLOCK * residue_bytes(is_wide);
    RK_ALIGNED uint8_t factor[MOST_BLOCK_BYTES], product[MOST_BLOCK_BYTES];
    entries_fill(factor, 0, ENTRY_BLOCK, is_wide, w);
    for (size_t at = 0; at < count * residue_bytes(is_wide); at += block) {
        multiply(product, a + at, factor, block, &by);
        residues_add(sum + at, sum + at, product, false, is_wide, ENTRY_BLOCK, m);
    }
}

void entries_add_scaled(uint8_t *sum, const uint8_t *a, uint64_t w, bool is_wide, size_t count,
                        const modulus *m) {
    if ((m->q - 1) >> (is_wide ? 62 : 31)) {
        add_scaled_by_division(sum, a, w, is_wide, count, m);
    } else if (is_wide) {
        const wide factor = wide_splat(w), companion = wide_splat(fraction_of(w, m->q));
        const wide q = wide_splat(m->q), minus_q = wide_splat(0 - m->q);
        EACH_VECTOR(at, wide, 8 * count) {
            const wide so_far = wide_at(sum + at), x = wide_at(a + at);
            set_wide(sum + at, u64_add_scaled(so_far, x, factor, companion, q, minus_q));
        }
    } else {
        const v32 factor = v32_splat((int32_t)w), q = v32_splat((int32_t)m->q);
        const v32 companion = v32_splat((int32_t)(fraction_of(w, m->q) >> 32));
        EACH_VECTOR(at, v32, 4 * count) {
            const v32 so_far = v32_load_bytes(sum + at), x = v32_load_bytes(a + at);
            v32_store_bytes(sum + at, u32_add_scaled(so_far, x, factor, companion, q));
        }
    }
}

/* Montgomery's batch inversion, with one batch for each position in a block. It takes three
 * products for each entry, and one inversion for each batch. That inversion is the power q - 2,
 * whose exponent is public. */
uint64_t entries_invert(uint8_t *out, const uint8_t *a, bool is_wide, size_t count,
                        const modulus *m) {
    const divisor by = divisor_of(is_wide, m);
    const size_t block = ENTRY_BLOCK * residue_bytes(is_wide);
    const size_t bytes = count * residue_bytes(is_wide);
    RK_ALIGNED uint8_t total[MOST_BLOCK_BYTES], inverse[MOST_BLOCK_BYTES];

    /* Each block of out becomes the product of the blocks of a before it. */
    entries_fill(out, 0, ENTRY_BLOCK, is_wide, 1);
    for (size_t at = 0; at < bytes; at += block)
        multiply(at + block < bytes ? out + at + block : total, out + at, a + at, block, &by);

    uint64_t has_zero = 0;
    RK_NO_UNROLL
    for (size_t i = 0; i < ENTRY_BLOCK; i++)
        has_zero |= ~ct_mask_nonzero(residue_at(total, i, is_wide));

    entries_fill(inverse, 0, ENTRY_BLOCK, is_wide, 1);
    for (uint64_t exponent = m->q - 2; exponent; exponent >>= 1) {
        if (exponent & 1) multiply(inverse, inverse, total, block, &by);
        multiply(total, total, total, block, &by);
    }

    /* `inverse` is the inverse of the product of the blocks of a before `end`. */
    for (size_t end = bytes; end > 0; end -= block) {
        multiply(out + end - block, out + end - block, inverse, block, &by);
        multiply(inverse, inverse, a + end - block, block, &by);
    }
    return has_zero;
}
