/* A polynomial as bytes: each residue in as many bits as q - 1 has, then zeros to a whole byte. */
#include "fields.h"
#include "poly_ops.h"
#include "residues.h"

#define VEC_PREFER_SCALAR
#include "../arith/modular.h"

RK_INLINE size_t packed_bytes(size_t n, unsigned bits) { return (n * bits + 7) / 8; }

int32_t rk_poly_to_bytes(uint32_t n, const uint8_t *setup, uint32_t a_kind, const uint8_t *a,
                         size_t a_length, uint8_t *bytes, size_t bytes_length, uint8_t *scratch) {
    const operand from = operand_of(a_kind, a, a_length);
    modulus m;
    rk_copy(&m, setup, sizeof m);
    const unsigned bits = residue_bits(m.q);
    if (from.count > n || bytes_length != packed_bytes(n, bits)) return POLY_MALFORMED;
    const size_t count = whole_field_blocks(n);
    residues_reduce(scratch, fields_are_wide(bits), count, &from, &m);
    fields_pack(scratch, count, bits);
    rk_copy(bytes, scratch, bytes_length);
    return 0;
}

/* All ones if any entry is above `most`. Each lane counts its own. */
static uint64_t any_above(const uint8_t *x, bool is_wide, size_t count, uint64_t most) {
    uint8_t counts[sizeof(wide)] = {0};
    const uint8_t zeros[sizeof(wide)] = {0};
    if (is_wide) {
        const wide limit = wide_splat(most);
        wide sum = wide_splat(0);
        RK_NO_UNROLL
        for (size_t at = 0; at < 8 * count; at += sizeof(wide))
            sum = wide_sub(sum, wide_below(limit, wide_at(x + at)));
        set_wide(counts, sum);
    } else {
        const v32 limit = v32_splat((int32_t)most);
        v32 sum = v32_splat(0);
        RK_NO_UNROLL
        for (size_t at = 0; at < 4 * count; at += sizeof(v32))
            sum = v32_sub_wrap(sum, u32_below(limit, v32_load_bytes(x + at)));
        v32_store_bytes(counts, sum);
    }
    return ct_mask_differ(counts, zeros, sizeof counts);
}

int32_t rk_poly_from_bytes(uint32_t n, uint32_t is_wide, const uint8_t *setup, const uint8_t *bytes,
                           size_t bytes_length, uint8_t *out, uint8_t *scratch) {
    const uint64_t q = load_u64(setup);
    const unsigned bits = residue_bits(q);
    if (bytes_length != packed_bytes(n, bits) || fields_are_wide(bits) > is_wide)
        return POLY_MALFORMED;
    const size_t count = whole_field_blocks(n);
    uint8_t *x = scratch, *copy = scratch + count * residue_bytes(is_wide);
    rk_copy(copy, bytes, bytes_length);
    rk_zero(copy + bytes_length, packed_bytes(count, bits) + 8 - bytes_length);

    uint64_t refused = ct_mask_nonzero(copy[n * bits / 8] >> n * bits % 8);
    fields_unpack(x, copy, count, bits);
    refused |= any_above(x, fields_are_wide(bits), count, q - 1);
    ct_declassify(PUBLIC_RING_BYTES_VALID, &refused, sizeof refused);
    if (refused) return POLY_OUT_OF_RANGE;
    residues_copy(out, is_wide, x, fields_are_wide(bits), n);
    return 0;
}
