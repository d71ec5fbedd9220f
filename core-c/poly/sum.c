#include "sum.h"

#define VEC_PREFER_SCALAR
#include "../arith/modular.h"

/* Each of these gives words that are congruent to a + b, or a - b, modulo q, so that one reduction
 * serves for both inputs. They work modulo `most`, the largest multiple of q up to 2^32 or 2^64,
 * with 0 standing for that power. It is above half the power, so one subtraction brings b below it.
 *
 *   in: any words;  count is a multiple of ENTRY_BLOCK;  out: any words */
RK_INLINE void add_narrow(uint8_t *out, const uint8_t *a, const uint8_t *b, bool subtract,
                          size_t count, const modulus *m) {
    const v32 most = v32_splat((int32_t)((m->reciprocal >> 32) * m->q));
    RK_NO_UNROLL
    for (size_t at = 0; at < 4 * count; at += 4 * V32_LANES) {
        const v32 x = v32_load_bytes(a + at), folded = u32_fold(v32_load_bytes(b + at), most);
        const v32 y = subtract ? folded : v32_sub_wrap(most, folded);
        v32_store_bytes(out + at, v32_add_wrap(v32_sub_wrap(x, y), v32_and(most, u32_below(x, y))));
    }
}

RK_INLINE void add_wide(uint8_t *out, const uint8_t *a, const uint8_t *b, bool subtract,
                        size_t count, const modulus *m) {
    const wide most = wide_splat(m->reciprocal * m->q);
    RK_NO_UNROLL
    for (size_t at = 0; at < 8 * count; at += sizeof(wide)) {
        wide x, y;
        rk_copy(&x, a + at, sizeof x);
        rk_copy(&y, b + at, sizeof y);
        y = u64_sub_mod(y, most, most);
        x = subtract ? u64_sub_mod(x, y, most) : u64_add_mod(x, y, most);
        rk_copy(out + at, &x, sizeof x);
    }
}

/* The residues of a + b, or a - b, in one step, for the moduli that RNS rings mostly have.
 *
 *   in:  any words;  2^35 <= q < 2^62
 *
 * a - b is congruent to a + (2^64 - 1 - b) + offset. The quotient comes from the upper 31 bits of
 * those two words, and from floor(2^65 / q). The lower bits lose less than 1/2, and the reciprocal
 * and the rounding less than 1 each. The offset is at most q + 1, so what remains is below 4q. */
RK_INLINE void add_and_reduce(uint8_t *out, const uint8_t *a, const uint8_t *b, bool subtract,
                              size_t count, const modulus *m) {
    const uint64_t wrap = 0 - m->reciprocal * m->q;
    const wide q = wide_splat(m->q), twice = u64_add(q, q), upper_q = wide_upper(q);
    const wide factor = wide_splat(2 * m->reciprocal + (2 * wrap >= m->q));
    const wide ones = wide_splat(UINT64_MAX), offset = wide_splat(m->q + 1 - wrap);
    RK_NO_UNROLL
    for (size_t at = 0; at < 8 * count; at += sizeof(wide)) {
        wide x, y;
        rk_copy(&x, a + at, sizeof x);
        rk_copy(&y, b + at, sizeof y);
        if (subtract) y = wide_sub(ones, y);
        const wide upper = u64_add(wide_shr(x, 33), wide_shr(y, 33));
        const wide quotient = wide_carry(wide_mul_lower(upper, factor));
        const wide taken =
            u64_add(wide_mul_lower(quotient, q), wide_shl(wide_mul_lower(quotient, upper_q), 32));
        x = wide_sub(u64_add(x, subtract ? u64_add(y, offset) : y), taken);
        x = u64_fold(u64_fold(x, twice), q);
        rk_copy(out + at, &x, sizeof x);
    }
}

/* out = a + b, or a - b, as residues, from whole blocks of any words. */
static void add_words(uint8_t *out, const uint8_t *a, const uint8_t *b, bool subtract, bool is_wide,
                      size_t count, const modulus *m, uint8_t *room) {
    if (is_wide && m->q >> 35 && !(m->q >> 62)) {
        add_and_reduce(out, a, b, subtract, count, m);
        return;
    }
    if (is_wide)
        add_wide(room, a, b, subtract, count, m);
    else
        add_narrow(room, a, b, subtract, count, m);
    residues_reduce(out, is_wide, count, &(operand){room, count, is_wide ? KIND_U64 : KIND_U32}, m);
}

/* Whether writing a run of `out` could change a later run of x. */
static bool is_in_the_way(const uint8_t *out, bool is_wide, size_t n, const operand *x) {
    const uintptr_t to = (uintptr_t)out, from = (uintptr_t)x->bytes;
    const size_t width = (size_t)1 << KIND_LOG_BYTES(x->kind);
    if (x->count == 0 || (to == from && width == residue_bytes(is_wide))) return false;
    return to < from + x->count * width && from < to + n * residue_bytes(is_wide);
}

/* The integers that x has among the `count` from `at` onwards. */
RK_INLINE operand run_of(const operand *x, size_t at, size_t count) {
    if (at >= x->count) return (operand){x->bytes, 0, x->kind};
    const size_t left = x->count - at;
    return (operand){x->bytes + (at << KIND_LOG_BYTES(x->kind)), left < count ? left : count,
                     x->kind};
}

bool sum_operands(uint8_t *out, const operand *a, const operand *b, bool subtract, bool is_wide,
                  size_t n, const modulus *m, uint8_t *room) {
    if (is_in_the_way(out, is_wide, n, a) || is_in_the_way(out, is_wide, n, b)) return false;
    const size_t width = residue_bytes(is_wide);
    const uint32_t words = is_wide ? KIND_U64 : KIND_U32;
    for (size_t at = 0; at < n; at += SUM_RUN) {
        const size_t count = n - at < SUM_RUN ? n - at : SUM_RUN;
        const operand x = run_of(a, at, count), y = run_of(b, at, count);
        if (x.kind == words && y.kind == words && x.count == count && y.count == count &&
            count % ENTRY_BLOCK == 0) {
            add_words(out + at * width, x.bytes, y.bytes, subtract, is_wide, count, m, room);
        } else {
            uint8_t *right = room + SUM_RUN * width;
            residues_reduce(room, is_wide, count, &x, m);
            residues_reduce(right, is_wide, count, &y, m);
            residues_add(out + at * width, room, right, subtract, is_wide, count, m);
        }
    }
    return true;
}
