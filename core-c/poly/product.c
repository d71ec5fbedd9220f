/* The operations on products in a ring. Each checks its arguments, and runs steps of route.h. */
#include "poly_ops.h"
#include "steps.h"

static bool open_factor(operand *f, bool second, uint32_t kind, const uint8_t *bytes, size_t length,
                        const context *x) {
    const layout *l = &x->l;
    *f = operand_of(kind, bytes, length);
    if (kind == KIND_PREPARED) return length == l->primes * l->spectrum_bytes;
    if (f->count > l->n) return false;
    if (l->route->read_factor) l->route->read_factor(f, second, x);
    return true;
}

/* Returns the factor's spectrum for the current prime, computing it in `room` unless prepared. */
static const uint8_t *spectrum_of(const operand *f, bool second, uint8_t *room, const context *x) {
    if (f->kind == KIND_PREPARED) return f->bytes + x->prime * x->l.spectrum_bytes;
    x->l.route->to_spectrum(room, f, second, x);
    return room;
}

/* sum = a * b, or sum += a * b, for the current prime. */
static void multiply_prime(uint8_t *sum, const operand f[2], bool accumulate, const context *x) {
    const layout *l = &x->l;
    const uint8_t *a =
        spectrum_of(&f[0], false, x->scratch + l->first_at + x->prime * l->sum_bytes, x);
    const uint8_t *b = spectrum_of(&f[1], true, x->scratch + l->second_at, x);
    const spectra s = {
        sum, a, b, accumulate, x->plan + z_at(l), x->scratch + l->work_at, &x->transform.c};
    l->route->multiply(&s, l);
}

RK_INLINE bool has_products(const context *x) { return x->l.route->purpose != NTT_FOR_VALUES; }

int32_t rk_poly_multiply(uint32_t shape, uint32_t n, uint32_t work, const uint8_t *plan,
                         size_t plan_length, uint32_t a_kind, const uint8_t *a, size_t a_length,
                         uint32_t b_kind, const uint8_t *b, size_t b_length, uint8_t *out,
                         size_t out_length, uint8_t *scratch, rk_cpu cpu) {
    context x;
    operand f[2];
    if (!open_context(&x, shape, n, plan, plan_length, scratch, work, cpu) || !has_products(&x) ||
        !is_result(out_length, &x) || !open_factor(&f[0], false, a_kind, a, a_length, &x) ||
        !open_factor(&f[1], true, b_kind, b, b_length, &x))
        return POLY_MALFORMED;
    for (size_t i = 0; i < x.l.primes; i++) {
        open_prime(&x, i);
        multiply_prime(scratch + i * x.l.sum_bytes, f, false, &x);
        x.l.route->from_sum(out, scratch + i * x.l.sum_bytes, &x);
    }
    return 0;
}

int32_t rk_poly_prepare(uint32_t shape, uint32_t n, uint32_t work, const uint8_t *plan,
                        size_t plan_length, uint32_t a_kind, const uint8_t *a, size_t a_length,
                        uint8_t *prepared, size_t prepared_length, uint8_t *scratch, rk_cpu cpu) {
    context x;
    operand f;
    if (!open_context(&x, shape, n, plan, plan_length, scratch, SIZE_MAX, cpu) ||
        !has_products(&x) || work < prepare_scratch_bytes(&x.l) ||
        prepared_length != x.l.primes * x.l.spectrum_bytes)
        return POLY_MALFORMED;
    x.l.spare_at -= x.l.residues_at;
    x.l.residues_at = 0;
    if (!open_factor(&f, true, a_kind, a, a_length, &x)) return POLY_MALFORMED;
    for (size_t i = 0; i < x.l.primes; i++) {
        open_prime(&x, i);
        spectrum_of(&f, true, prepared + i * x.l.spectrum_bytes, &x);
    }
    return 0;
}

/* The parameters of one term of a sum, and the same as two entries of a list. */
#define TERM(i) const uint8_t *a##i, size_t a##i##_length, const uint8_t *b##i, size_t b##i##_length
#define LISTED(i) \
    {a##i, a##i##_length}, { b##i, b##i##_length }
#define EACH_TERM(X) X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7)

typedef struct {
    const uint8_t *bytes;
    size_t length;
} given_factor;

int32_t rk_poly_dot(uint32_t shape, uint32_t n, uint32_t work, const uint8_t *plan,
                    size_t plan_length, uint32_t terms, uint32_t a_kinds, uint32_t b_kinds,
                    uint8_t *sum_state, size_t sum_state_length, uint8_t *out, size_t out_length,
                    EACH_TERM(TERM), uint8_t *scratch, rk_cpu cpu) {
    const given_factor factors[2 * MAX_DOT_TERMS] = {EACH_TERM(LISTED)};
    context x;
    const layout *l = &x.l;
    if (!open_context(&x, shape, n, plan, plan_length, scratch, work, cpu) || !has_products(&x))
        return POLY_MALFORMED;
    const size_t sum_length = l->primes * l->sum_bytes;
    if (work - l->scratch_bytes < sum_length || (out_length && !is_result(out_length, &x)) ||
        (sum_state_length && sum_state_length != sum_length))
        return POLY_MALFORMED;

    /* A first factor's spectrum may take the start of the scratch memory, so the sum lies past it.
     */
    uint8_t *sum = scratch + l->scratch_bytes;
    if (sum_state_length)
        rk_copy(sum, sum_state, sum_length);
    else if (terms == 0)
        rk_zero(sum, sum_length);
    open_prime(&x, 0);
    for (size_t term = 0; term < terms; term++) {
        operand f[2];
        for (size_t j = 0; j < 2; j++) {
            const given_factor *given = &factors[2 * term + j];
            const uint32_t kind = (j ? b_kinds : a_kinds) >> 4 * term & 15;
            if (kind > KIND_PREPARED ||
                !open_factor(&f[j], j == 1, kind, given->bytes, given->length, &x))
                return POLY_MALFORMED;
        }
        for (size_t i = 0; i < l->primes; i++) {
            if (x.prime != i) open_prime(&x, i);
            multiply_prime(sum + i * l->sum_bytes, f, term > 0 || sum_state_length, &x);
        }
    }

    if (sum_state_length) rk_copy(sum_state, sum, sum_length);
    if (out_length == 0) return 0;
    rk_copy(scratch, sum, sum_length);
    for (size_t i = 0; i < l->primes; i++) {
        if (x.prime != i) open_prime(&x, i);
        l->route->from_sum(out, scratch + i * l->sum_bytes, &x);
    }
    return 0;
}
