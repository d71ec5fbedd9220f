/* The planner: schedules, constants and tables. Everything here is public, so it may branch and
 * divide. ts/poly/choose.ts chooses the method. */
#include "poly_ops.h"
#include "route.h"

#include "../arith/fraction32.h"
#include "../arith/unsigned52.h"

/* The largest primes below 2^30 that are 1 modulo 2^22, twice the largest size. */
static const uint32_t CRT_PRIMES[CRT_MAX_PRIMES] = {998244353, 985661441, 943718401,
                                                    935329793, 918552577, 897581057};

/* The same below 2^49, where the kernel on 52-bit words reduces half as often as at 2^50. */
static const uint64_t CRT_WIDE_PRIMES[CRT_MAX_WIDE_PRIMES] = {562949907283969, 562949894701057,
                                                              562949869535233, 562949722734593};

static uint64_t crt_prime(size_t i, const layout *l) {
    return has_wide_digits(l) ? CRT_WIDE_PRIMES[i] : CRT_PRIMES[i];
}

/* What the caller gives: the modulus, and the root of unity to use, or 0 for any. */
typedef struct {
    modulus m;
    uint64_t root;
} plan_setup;

/* floor(w * 2^bits / q) by long division, for w < q. Leaves the remainder in w. */
static RK_NOINLINE uint64_t divide(uint64_t *w, int bits, uint64_t q) {
    uint64_t quotient = 0;
    for (int i = 0; i < bits; i++) {
        const bool carry = *w > q - 1 - *w;
        *w = 2 * *w - (carry ? q : 0);
        quotient = 2 * quotient + carry;
    }
    return quotient;
}

/* w * factor (mod q) for any q, by doubling. */
static uint64_t times_any(uint64_t w, uint64_t factor, uint64_t q) {
    uint64_t result = 0;
    for (; factor; factor >>= 1) {
        if (factor & 1) result = word_add_mod(result, w, q);
        w = word_add_mod(w, w, q);
    }
    return result;
}

/* Below, q is an odd prime, and a `form` is a residue in Montgomery form: times 2^64 (mod q). */
typedef uint64_t form;

static form to_form(uint64_t w, const modulus *m) {
    w %= m->q;
    divide(&w, 64, m->q);
    return w;
}

/* Kept out of line for size. What runs for each entry of a table calls word_montgomery itself. */
static RK_NOINLINE form times(form a, form b, const modulus *m) {
    return word_montgomery(a, b, m->q, m->inverse);
}

static RK_NOINLINE form power(form base, uint64_t exponent, const modulus *m) {
    form result = 0 - m->reciprocal * m->q; /* 2^64 (mod q), the form of 1 */
    for (; exponent; exponent >>= 1) {
        if (exponent & 1) result = times(result, base, m);
        base = times(base, base, m);
    }
    return result;
}

static form inverse_of(form a, const modulus *m) { return power(a, m->q - 2, m); }

/* w * 2^64 = fraction * q + form, which gives the fraction modulo 2^64 with no division. */
static RK_NOINLINE ntt_factor encode(form w, const plan_prime *p, const layout *l) {
    const modulus *m = &p->m;
    return l->kernel->encode(word_montgomery(w, 1, m->q, m->inverse), (0 - w) * m->inverse, &p->c);
}

static modulus modulus_of(uint64_t q) {
    uint64_t one = 1, inverse = q;
    /* Newton's iteration doubles the correct bits. q is its own inverse to 3 bits, and
     * 3 * 2^5 >= 64. */
    for (int i = 0; i < 5; i++) inverse *= 2 - q * inverse;
    return (modulus){q, divide(&one, 64, q), inverse};
}

/* The order of the root whose powers fill a table. A cyclic transform of one point has none. */
static uint64_t root_order(const layout *l) { return l->table_count ? 2 * l->table_count : 1; }

/* Fills in what the kernel's schedule decides. False if the kernel does not work for this prime. */
static bool schedule_prime(plan_prime *p, uint64_t q, const layout *l) {
    if (q < 3 || q % 2 == 0 || (q - 1) % root_order(l)) return false;
    rk_zero(p, sizeof *p);
    p->m = modulus_of(q);
    p->c.q = q;
    p->c.inverse = p->m.inverse;
    p->c.reciprocal = 1 / (double)q;
    /* The bound on a reduction depends on how 1 is stored, which in turn depends on the schedule's
     * shift. */
    p->c.shift = 1;
    p->c.one = encode(to_form(1, &p->m), p, l);
    if (!l->kernel->schedule(&p->c, l->layers, l->route->purpose)) return false;
    p->c.one = encode(to_form(1, &p->m), p, l);
    return true;
}

/* Under the generalised Riemann hypothesis, a prime below 2^64 has a non-square below
 * 2 (ln 2^64)^2 < 3936 (Bach). The limit is there to end the search when q is not prime. */
enum { NON_SQUARE_LIMIT = 4096 };

/* A root of root_order: a power of the first number that is not a square. */
static form find_root(const modulus *m, const layout *l) {
    const form minus_one = to_form(m->q - 1, m);
    uint64_t candidate = 2;
    while (candidate < NON_SQUARE_LIMIT && power(to_form(candidate, m), m->q / 2, m) != minus_one)
        candidate++;
    return power(to_form(candidate, m), (m->q - 1) / root_order(l), m);
}

static void store_word(uint8_t *table, size_t i, uint64_t word, size_t bytes) {
    if (bytes == 2)
        rk_copy(table + 2 * i, &word, 2);
    else
        set_residue(table, i, bytes == 8, word);
}

/* Entry i is root^br(i). From i to i + 1 the lowest zero bit turns on and those below it turn off,
 * so each entry is the last times a ratio that depends only on where that bit is. */
static void fill_table(uint8_t *values, uint8_t *companions, form root, const plan_prime *p,
                       const layout *l) {
    const modulus *m = &p->m;
    form ratio[MAX_LOG_SIZE + 1] = {0}, w = to_form(1, m), undo = w;
    for (size_t bit = 0; l->table_count >> bit > 1; bit++) {
        const size_t exponent = l->table_count >> (bit + 1);
        ratio[bit] = times(power(root, exponent, m), undo, m);
        undo = times(undo, power(root, 2 * l->table_count - exponent, m), m);
    }
    for (size_t i = 0; i < l->table_count; i++) {
        const ntt_factor factor = encode(w, p, l);
        store_word(companions, i, factor.companion, l->kernel->word_bytes);
        store_word(values, i, factor.value, l->kernel->word_bytes);
        w = word_montgomery(w, ratio[__builtin_ctzll(i + 1)], m->q, m->inverse);
    }
}

/* What an inverse transform must divide by: its length, times 2 if it is truncated (see
 * truncated.h), times the other primes of `crt` (see recombine.h). */
static form inverse_divisor(size_t prime, const modulus *m, const layout *l) {
    form divisor = to_form((uint64_t)1 << (l->layers + l->truncated), m);
    for (size_t i = 0; i < l->primes; i++)
        if (i != prime) divisor = times(divisor, to_form(crt_prime(i, l), m), m);
    return divisor;
}

static void fill_prime(uint8_t *plan, size_t prime, plan_prime *p, uint64_t chosen_root,
                       const layout *l) {
    const ntt_kernel *k = l->kernel;
    const modulus *m = &p->m;
    const form root = chosen_root ? to_form(chosen_root, m) : find_root(m, l),
               back = inverse_of(root, m);
    fill_table(plan + table_at(l, prime, FORWARD_VALUES),
               plan + table_at(l, prime, FORWARD_COMPANIONS), root, p, l);
    fill_table(plan + table_at(l, prime, INVERSE_VALUES),
               plan + table_at(l, prime, INVERSE_COMPANIONS), back, p, l);

    /* The last layer removes the factors of two forward transforms, a product and `to_residues`.
     * The correction removes those that multiplying by NTT(z) would add. In a plan without
     * products, the last layer removes only the factor of `to_residues`, and the correction that of
     * a forward transform and `to_residues`. */
    const form radix = to_form(p->c.radix, m);
    const unsigned end = k->end_power, product = k->product_power;
    const bool values = l->route->purpose == NTT_FOR_VALUES;
    const form last = power(radix, values ? end : 2 * end + product + end, m);
    const form correction = power(radix, values ? end + end : end + product, m);
    const form over_n = times(last, inverse_of(inverse_divisor(prime, m, l), m), m);
    const form last_twiddle = power(back, l->first_node * l->table_count / 2, m);
    p->c.last[0] = (ntt_scalar){encode(over_n, p, l), times(last, 1, m)};
    p->c.last[1] = (ntt_scalar){encode(times(over_n, last_twiddle, m), p, l), times(last, 1, m)};
    p->c.correction = (ntt_scalar){encode(correction, p, l), times(correction, 1, m)};
    rk_copy(plan + prime_at(l, prime), p, sizeof *p);
}

/* NTT(z), where z is the parts' own variable, or the constant x^n if the parts are blocks or have
 * one coefficient. */
static void fill_z(uint8_t *plan, uint64_t q, const layout *l) {
    uint8_t *z = plan + z_at(l);
    ntt_plan transform;
    open_plan(&transform, plan, 0, l);
#ifndef RK_INTERVAL
    uint8_t residues[2 * sizeof(uint64_t)] = {0};
    if (l->route->in_blocks || l->layers == 0)
        set_residue(residues, 0, l->wide, l->negacyclic && l->n == l->size ? q - 1 : 1);
    else
        set_residue(residues, 1, l->wide, 1);
    load_part(z, residues, 2, l);
#else
    for (size_t i = 0; i < l->part_count; i++) ((interval *)z)[i] = interval_of(0, q - 1);
#endif
    l->kernel->multiply(z, l->part_count, &transform.c.correction, &transform.c);
    l->kernel->forward(z, &transform);
}

static void fill_crt(crt_constants *c, uint64_t q, const layout *l) {
    const size_t primes = l->primes;
    const int reciprocal_bits =
        has_wide_digits(l) ? 52 + FRACTION52_BITS : FRACTION_BITS + FRACTION_DROPPED_BITS;
    for (size_t i = 0; i <= primes; i++) {
        uint64_t weight = i < primes ? 1 : q - 1;
        for (size_t j = 0; j < primes; j++)
            if (j != i) weight = times_any(weight, crt_prime(j, l), q);
        c->weight[i] = weight;
        c->companion[i] = divide(&weight, 64, q);
    }
    for (size_t i = 0; i < primes; i++) {
        uint64_t one = 1;
        c->reciprocal[i] = divide(&one, reciprocal_bits, crt_prime(i, l));
    }
}

/* How many products may be summed before an inverse transform. Only `crt` has a limit: each adds
 * at most n (q - 1)^2 to an integer. */
static uint32_t most_terms(uint64_t q, const layout *l) {
    double terms = (double)CRT_PERCENT / 100 / (double)l->n / (double)(q - 1) / (double)(q - 1);
    for (size_t i = 0; i < l->primes; i++) terms *= (double)crt_prime(i, l);
    return l->route->own_primes && terms < INT32_MAX ? (uint32_t)terms : INT32_MAX;
}

static uint64_t prime_of(const plan_setup *s, size_t prime, const layout *l) {
    return l->route->own_primes ? crt_prime(prime, l) : s->m.q;
}

static bool read_setup(plan_setup *s, const uint8_t *setup, const layout *l) {
    rk_copy(s, setup, sizeof *s);
    const bool fits = l->wide_out || s->m.q - 1 <= UINT32_MAX;
    if (l->route->own_primes && has_wide_digits(l) && !takes_wide_digits(s->m.q)) return false;
    return s->m.q != 1 && fits && most_terms(s->m.q, l) > 0;
}

int32_t rk_poly_describe(uint32_t shape, uint32_t n, const uint8_t *setup, uint8_t *plan_facts,
                         rk_cpu cpu) {
    layout l;
    plan_setup s;
    plan_prime p;
    if (!layout_of(&l, shape, n, cpu)) return POLY_MALFORMED;
    if (!read_setup(&s, setup, &l) || !schedule_prime(&p, prime_of(&s, 0, &l), &l))
        return POLY_UNSUITABLE;
    const shape_facts facts = {
        .plan_bytes = (uint32_t)l.plan_bytes,
        .prepared_bytes = (uint32_t)(l.primes * l.spectrum_bytes),
        .sum_bytes = (uint32_t)(l.primes * l.sum_bytes),
        .scratch_bytes = (uint32_t)l.scratch_bytes,
        .prepare_scratch_bytes = (uint32_t)prepare_scratch_bytes(&l),
        .terms = most_terms(s.m.q, &l),
        .points = (uint32_t)(l.truncated ? l.part_count : (size_t)1 << l.layers),
        .lanes = l.kernel->lanes,
        .forward_reductions = p.c.forward_reductions,
        .inverse_reductions = p.c.inverse_reductions,
    };
    rk_copy(plan_facts, &facts, sizeof facts);
    return 0;
}

int32_t rk_poly_plan(uint32_t shape, uint32_t n, const uint8_t *setup, uint8_t *plan,
                     size_t plan_length, rk_cpu cpu) {
    layout l;
    plan_setup s;
    if (!layout_of(&l, shape, n, cpu) || plan_length != l.plan_bytes) return POLY_MALFORMED;
    if (!read_setup(&s, setup, &l)) return POLY_UNSUITABLE;
    rk_zero(plan, plan_length);

    plan_header header;
    rk_zero(&header, sizeof header);
    header.m = s.m;
    if (l.route->own_primes) fill_crt(&header.crt, s.m.q, &l);
    rk_copy(plan, &header, sizeof header);
    for (size_t i = 0; i < l.primes; i++) {
        plan_prime p;
        if (!schedule_prime(&p, prime_of(&s, i, &l), &l)) return POLY_UNSUITABLE;
        fill_prime(plan, i, &p, l.route->purpose == NTT_FOR_VALUES ? s.root : 0, &l);
    }
    if (l.rounds) fill_z(plan, s.m.q, &l);
    return 0;
}
