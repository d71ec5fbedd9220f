/* A signed digit of each centred coefficient c, in base B = 2^bits.
 *
 * The lowest s bits of c are rounded away, and digits in [-B/2, B/2) are then taken from the
 * bottom. The rounding carries upwards just when adding 2^s / 2 would, and each digit carries just
 * when adding B/2 to it would. So a digit needs none of the others. With those halves as `offset`,
 * what remains at bit p is floor((c + offset) / 2^p). The last digit is all of that, and any other
 * is its centred remainder modulo B. */
#include "entrywise.h"
#include "poly_ops.h"

#define VEC_PREFER_SCALAR
#include "../arith/rounding.h"

/* With R as the range of a lane, the loops take c + R/2, which is not negative. The digit is then
 * ((floor((c + R/2 + offset) / 2^position) + bias) & mask) - half. */
typedef struct {
    int position;
    uint64_t offset, bias, mask, half;
} digit;

static digit digit_of(unsigned bits, unsigned level, bool is_last, unsigned dropped,
                      unsigned lane_bits) {
    digit d = {.position = (int)(dropped + bits * level), .half = 1u << (bits - 1)};
    d.offset = (uint64_t)1 << dropped >> 1;
    RK_NO_UNROLL
    for (unsigned i = 0; i < level; i++) d.offset += d.half << (dropped + bits * i);
    d.bias = d.half - ((uint64_t)1 << (lane_bits - 1) >> d.position);
    d.mask = is_last ? UINT64_MAX : 2 * d.half - 1;
    return d;
}

static void narrow_digits(uint8_t *out, const uint8_t *x, size_t count, uint64_t modulo, digit d) {
    const v32 q = v32_splat((int32_t)modulo), top = v32_splat(INT32_MIN);
    const v32 highest = v32_splat((int32_t)((modulo - 1) / 2 + (1u << 31)));
    const v32 offset = v32_splat((int32_t)d.offset);
    const v32 low = v32_splat((int32_t)((1u << d.position) - 1));
    const v32 bias = v32_splat((int32_t)d.bias), mask = v32_splat((int32_t)d.mask);
    const v32 half = v32_splat((int32_t)d.half);
    RK_NO_UNROLL
    for (size_t at = 0; at < 4 * count; at += sizeof(v32)) {
        const v32 r = u32_add(v32_load_bytes(x + at), top);
        const v32 c = v32_sub_wrap(r, v32_and(q, v32_greater(r, highest)));
        const v32 rest = u32_add(u32_round_shift(c, offset, low, d.position), bias);
        v32_store_bytes(out + at, v32_sub_wrap(v32_and(rest, mask), half));
    }
}

static void wide_digits(uint8_t *out, const uint8_t *x, size_t count, uint64_t modulo, digit d) {
    const wide q = wide_splat(modulo), top = wide_splat((uint64_t)1 << 63);
    const wide highest = wide_splat((modulo - 1) / 2);
    const wide offset = wide_splat(d.offset), low = wide_splat(((uint64_t)1 << d.position) - 1);
    const wide bias = wide_splat(d.bias), mask = wide_splat(d.mask), half = wide_splat(d.half);
    RK_NO_UNROLL
    for (size_t at = 0; at < 8 * count; at += sizeof(wide)) {
        const wide r = wide_at(x + at);
        const wide c = wide_sub(u64_add(r, top), wide_and(q, wide_below(highest, r)));
        const wide rest = u64_add(u64_round_shift(c, offset, low, d.position), bias);
        set_wide(out + at, wide_sub(wide_and(rest, mask), half));
    }
}

int32_t rk_poly_decompose(uint32_t bits, uint32_t levels, uint32_t level, uint32_t n,
                          uint32_t is_wide, const uint8_t *setup, uint32_t a_kind, const uint8_t *a,
                          size_t a_length, uint8_t *out, uint8_t *scratch) {
    const operand from = operand_of(a_kind, a, a_length);
    modulus m;
    rk_copy(&m, setup, sizeof m);
    const unsigned width = residue_bits(m.q), lane_bits = is_wide ? 64 : 32;
    if (from.count > n || level >= levels || bits * (levels - 1) >= width || width > lane_bits)
        return POLY_MALFORMED;
    const unsigned dropped = width > bits * levels ? width - bits * levels : 0;
    const digit d = digit_of(bits, level, level == levels - 1, dropped, lane_bits);

    const size_t count = whole_blocks(n);
    const uint8_t *x = scratch;
    /* Modulo R, as in TFHE, every word is a residue already. */
    if (m.q == (is_wide ? 0 : (uint64_t)1 << 32))
        x = words_of(scratch, is_wide, count, &from, &m);
    else
        residues_reduce(scratch, is_wide, count, &from, &m);
    (is_wide ? wide_digits : narrow_digits)(scratch, x, count, m.q, d);
    residues_copy(out, false, scratch, is_wide, n);
    return 0;
}
