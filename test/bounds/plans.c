/* Scott's method as a proof, for ringkex/poly: the planner makes a plan, and the shipped kernels
 * run it on intervals.
 *
 *   plans sweep LOG_N Q...                 every kernel and route, for each q and n <= 2^LOG_N
 *   plans prove KERNEL LOG_N Q [FWD INV]   one plan, without the reductions in those two masks
 *   plans excess KERNEL LOG_N Q            the largest excess each way, from an excess of 2 */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "poly/route.h"
#include "poly/truncated.h"
#include "poly_ops.h"

/* The most lanes in any vector. */
enum { FEW = 32 };

typedef struct {
    layout l;
    uint8_t *bytes;
    ntt_plan transform;
} plan;

static uint32_t shape_of(int kernel, int route, int log_n, int rounds, bool negacyclic) {
    const uint32_t most_primes = kernel == KERNEL_SHOUP52 ? CRT_MAX_WIDE_PRIMES : CRT_MAX_PRIMES;
    return pack_poly_shape((poly_shape){.kernel = kernel,
                                        .route = route,
                                        .log_size = log_n,
                                        .rounds = rounds,
                                        .primes = POLY_ROUTES[route]->own_primes ? most_primes : 1,
                                        .negacyclic = negacyclic,
                                        .wide = true});
}

/* False if the planner refuses. */
static bool make_plan(plan *p, uint32_t shape, uint32_t n, uint64_t q) {
    const uint64_t setup[4] = {q};
    if (!layout_of(&p->l, shape, n, 0)) return false;
    interval_modulus = q;
    p->bytes = malloc(p->l.plan_bytes);
    if (rk_poly_plan(shape, n, (const uint8_t *)setup, p->bytes, p->l.plan_bytes, 0) == 0)
        return true;
    free(p->bytes);
    return false;
}

static void take_prime(plan *p, size_t prime) {
    open_plan(&p->transform, p->bytes, prime, &p->l);
    interval_modulus = p->transform.c.q;
}

static size_t points(const plan *p) { return (size_t)1 << p->l.layers; }

static interval *filled(size_t count, interval value) {
    interval *x = malloc(count * sizeof *x);
    for (size_t i = 0; i < count; i++) x[i] = value;
    return x;
}

/* Runs `step` on a part whose every entry is `value`, and returns the hull of the result. Where
 * the transform is shorter than two vectors, that includes padding, which must not overflow either.
 */
static interval after(void (*step)(void *, const ntt_plan *), interval value, const plan *p) {
    interval *x = filled(p->l.part_count, value);
    step(x, &p->transform);
    value = interval_hull(x, points(p));
    free(x);
    return value;
}

static interval loaded(const plan *p) {
    interval x[FEW], residues[FEW];
    interval_fill(residues, FEW, 0, interval_modulus - 1);
    if (!p->l.kernel->from_residues) return residues[0];
    p->l.kernel->from_residues(x, residues, FEW);
    return x[0];
}

static void expect_residues(interval value, bool correct, const plan *p) {
    interval *x = filled(FEW, value), residues[FEW];
    if (correct) p->l.kernel->multiply(x, FEW, &p->transform.c.correction, &p->transform.c);
    p->l.kernel->to_residues(residues, x, FEW, &p->transform.c);
    interval_expect("to_residues", residues, FEW, 0, interval_modulus - 1, 1);
    free(x);
}

/* A range that holds a sum of any number of products: add one more until the range stops growing.
 * These steps treat all entries alike, so a few stand for them all.
 *
 * A sum that lacks its reduction could take 2^64 / q terms to overflow, so the terms are limited.
 * A lazy sum is the slowest to stop: it gains about q a term, up to at most 2 * points * q. The
 * limit is twice that many terms, and 64 more for the signed sums of short transforms. */
static interval any_sum(interval spectrum, const plan *p) {
    layout l = p->l;
    l.part_count = FEW;
    l.part_bytes = FEW * sizeof(interval);
    const size_t count = l.parts * FEW;
    const interval table =
        l.rounds ? interval_hull((interval *)(p->bytes + z_at(&p->l)), points(p)) : spectrum;
    interval *factor = filled(l.spectrum_parts * FEW, spectrum), *z = filled(FEW, table);
    interval *work = filled(l.work_parts * FEW, spectrum), range[2] = {interval_exactly(0)};
    const size_t most_terms = 4 * points(p) + 64;
    bool grew = true;
    for (size_t terms = 0; grew; terms++) {
        if (terms == most_terms) interval_fail("sum", "never stops growing", range[0]);
        interval *sum = filled(count, range[0]);
        const spectra s = {(uint8_t *)sum, (uint8_t *)factor, (uint8_t *)factor, terms > 0,
                           (uint8_t *)z,   (uint8_t *)work,   &p->transform.c};
        l.route->multiply(&s, &l);
        range[1] = interval_hull(sum, count);
        const interval wider = interval_hull(range, 2);
        grew = wider.lo < range[0].lo || wider.hi > range[0].hi;
        range[0] = wider;
        free(sum);
    }
    free(factor);
    free(z);
    free(work);
    return range[0];
}

/* The same steps as steps.c takes for a truncated product. */
static void prove_truncated(const plan *p) {
    const ntt_kernel *k = p->l.kernel;
    const size_t count = p->l.part_count;
    interval *x = filled(count, interval_of(0, interval_modulus - 1));
    truncated_split(x, count / 3, !wraps_afterwards(&p->l), interval_modulus);
    load_part((uint8_t *)x, (uint8_t *)x, count, &p->l);
    truncated_forward(x, &p->transform, k);

    interval *sum = filled(count, any_sum(interval_hull(x, count), p));
    truncated_inverse(sum, &p->transform, k);
    k->to_residues(x, sum, count, &p->transform.c);
    truncated_join(x, count / 3, interval_modulus);
    interval_expect("truncated_join", x, count, 0, interval_modulus - 1, 1);
    free(x);
    free(sum);
}

/* The range of a spectrum: of residues and, if the kernel takes them, of any words. */
static interval any_spectrum(const plan *p) {
    const ntt_kernel *k = p->l.kernel;
    interval ranges[2] = {after(k->forward, loaded(p), p)};
    if (!k->forward_words || points(p) < p->l.part_count) return ranges[0];
    interval *x = filled(points(p), interval_of(0, ((bound)1 << 8 * k->word_bytes) - 1));
    k->forward_words(x, x, &p->transform);
    ranges[1] = interval_hull(x, points(p));
    free(x);
    return interval_hull(ranges, 2);
}

static void prove(const plan *p) {
    const ntt_kernel *k = p->l.kernel;
    const interval spectrum = any_spectrum(p);
    const bool values = p->l.route->purpose == NTT_FOR_VALUES;
    if (values) expect_residues(spectrum, true, p);
    expect_residues(after(k->inverse, values ? loaded(p) : any_sum(spectrum, p), p), false, p);
}

static int prove_shape(uint32_t shape, uint32_t n, uint64_t q) {
    plan p;
    if (!make_plan(&p, shape, n, q)) return 0;
    for (size_t prime = 0; prime < p.l.primes; prime++) {
        take_prime(&p, prime);
        (p.l.truncated ? prove_truncated : prove)(&p);
    }
    free(p.bytes);
    return 1;
}

/* The routes that split, in turn. */
static int splitting_route(int turn) {
    int routes[ROUTE_COUNT], count = 0;
    for (int route = 0; route < ROUTE_COUNT; route++)
        if (POLY_ROUTES[route]->purpose == NTT_FOR_PARTS) routes[count++] = route;
    return routes[turn % count];
}

/* Signs and rounds are cycled, not tried in all pairs, as they affect different ranges. */
static void sweep(int most_log_n, char **moduli) {
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        int plans = 0, turn = 0;
        for (int log_n = 0; log_n <= most_log_n; log_n++) {
            /* The longest ring and plain product that are truncated, if any are at this size. */
            const uint32_t n = 1u << log_n, short_n = 3 * n / 8, plain_n = 3 * n / 4;
            const bool truncates = log_n >= 8 && POLY_KERNELS[kernel]->residue_bytes == 4;
            if (kernel == KERNEL_SHOUP32 || kernel == KERNEL_SHOUP52) {
                const uint32_t crt = shape_of(kernel, ROUTE_CRT, log_n, 0, log_n & 1);
                plans += prove_shape(crt, n, 2);
                if (truncates) plans += prove_shape(crt, short_n, 2);
                if (truncates) plans += prove_shape(crt, plain_n, 2);
            }
            for (char **each = moduli; *each; each++, turn++) {
                const uint64_t q = strtoull(*each, NULL, 10);
                const int split = splitting_route(turn + log_n);
                const uint32_t direct = shape_of(kernel, ROUTE_DIRECT, log_n, 0, turn & 1);
                plans += prove_shape(direct, n, q);
                if (truncates) plans += prove_shape(direct, short_n, q);
                if (truncates) plans += prove_shape(direct, plain_n, q);
                plans += prove_shape(shape_of(kernel, ROUTE_VALUES, log_n, 0, ~turn & 1), n, q);
                plans += prove_shape(
                    shape_of(kernel, split, log_n, 1 + (turn + log_n / 2) % 3, true), n, q);
            }
        }
        printf("%d\n", plans);
    }
}

static int excess(void (*step)(void *, const ntt_plan *), const plan *p) {
    interval_peak = 0;
    after(step, interval_of(0, 2 * (bound)interval_modulus - 1), p);
    return (int)(interval_peak / interval_modulus) + 1;
}

int main(int count, char **args) {
    if (count > 2 && strcmp(args[1], "sweep") == 0) {
        sweep(atoi(args[2]), args + 3);
        return 0;
    }
    if (count < 5) return 2;
    plan p;
    const int log_n = atoi(args[3]);
    if (!make_plan(&p, shape_of(atoi(args[2]), ROUTE_DIRECT, log_n, 0, true), 1u << log_n,
                   strtoull(args[4], NULL, 10)))
        return 2;
    take_prime(&p, 0);
    if (strcmp(args[1], "excess") == 0) {
        const int forward = excess(p.l.kernel->forward, &p);
        printf("%d %d\n", forward, excess(p.l.kernel->inverse, &p));
        return 0;
    }
    printf("%u %u\n", p.transform.forward.reductions, p.transform.inverse.reductions);
    if (count == 7) {
        p.transform.forward.reductions &= ~(uint32_t)atoi(args[5]);
        p.transform.inverse.reductions &= ~(uint32_t)atoi(args[6]);
    }
    prove(&p);
    return 0;
}
