/* round(a * T / Q) modulo T, for a residue a modulo a Q of one word. T is the product of the
 * targets. With T = u * Q + w, that is a * u + floor((a * w + floor(Q / 2)) / Q), whose quotient
 * fits in a word. ts/poly/rescale.ts works out the constants, and also rescales RNS elements, for
 * which convert.c is enough. */
#include "entrywise.h"
#include "poly_ops.h"

#define VEC_PREFER_SCALAR
#include "../arith/rounding.h"

/* The table starts with this. The fractions are w / Q and floor(Q / 2) / Q, times 2^128 and rounded
 * up, with the lower word first. */
typedef struct {
    uint64_t q, factor[2], offset[2];
} source;

/* Then comes one of these for each target, with u modulo it. */
typedef struct {
    uint64_t t, u;
} target;

/* Half of a fraction's 128 bits, still rounded up, as two words of 32. */
RK_INLINE void narrow_fraction(v32 words[2], const uint64_t fraction[2]) {
    const uint64_t upper = fraction[1] + (fraction[0] != 0);
    words[0] = v32_splat((int32_t)upper);
    words[1] = v32_splat((int32_t)(upper >> 32));
}

/* For Q and T up to 2^32. The rounded number is at most T, so it needs only one fold. */
static void rescale_narrow(uint8_t *x, size_t count, const source *from, const target *to) {
    const v32 t = v32_splat((int32_t)to->t), u = v32_splat((int32_t)to->u);
    v32 factor[2], offset[2];
    narrow_fraction(factor, from->factor);
    narrow_fraction(offset, from->offset);
    RK_NO_UNROLL
    for (size_t at = 0; at < 4 * count; at += sizeof(v32)) {
        const v32 a = v32_load_bytes(x + at);
        const v32 rounded = v32_add_wrap(v32_mul_wrap(a, u), u32_quotient(a, factor, offset));
        v32_store_bytes(x + at, u32_fold(rounded, t));
    }
}

static void wide_quotients(uint8_t *out, const uint8_t *x, size_t count, const source *from) {
    const wide factor[2] = {wide_splat(from->factor[0]), wide_splat(from->factor[1])};
    const wide offset[2] = {wide_splat(from->offset[0]), wide_splat(from->offset[1])};
    RK_NO_UNROLL
    for (size_t at = 0; at < 8 * count; at += sizeof(wide))
        set_wide(out + at, u64_quotient(wide_at(x + at), factor, offset));
}

int32_t rk_poly_rescale(uint32_t n, uint32_t targets, uint32_t is_wide, uint32_t is_narrow,
                        const uint8_t *table, uint32_t a_kind, const uint8_t *a, size_t a_length,
                        uint8_t *out, uint8_t *scratch) {
    const operand integers = operand_of(a_kind, a, a_length);
    source from;
    target to;
    rk_copy(&from, table, sizeof from);
    rk_copy(&to, table + sizeof from, sizeof to);
    if (integers.count > n || from.q == 1) return POLY_MALFORMED;
    if (is_narrow && (targets > 1 || is_wide || residue_bits(from.q) > 32)) return POLY_MALFORMED;

    const size_t count = whole_blocks(n);
    const modulus q = plain_modulus(from.q);
    uint8_t *x = scratch;
    residues_reduce(x, !is_narrow, count, &integers, &q);
    if (is_narrow) {
        rescale_narrow(x, count, &from, &to);
        residues_copy(out, false, x, false, n);
        return 0;
    }
    uint8_t *quotients = x + 8 * count, *sum = x + 16 * count;
    wide_quotients(quotients, x, count, &from);
    for (size_t i = 0; i < targets; i++) {
        rk_copy(&to, table + sizeof from + i * sizeof to, sizeof to);
        const modulus t = plain_modulus(to.t);
        rk_zero(sum, 8 * count);
        entries_add_scaled(sum, quotients, 1, true, count, &t);
        if (to.u) entries_add_scaled(sum, x, to.u, true, count, &t);
        residues_copy(out + i * n * residue_bytes(is_wide), is_wide, sum, true, n);
    }
    return 0;
}
