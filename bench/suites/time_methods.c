/* time_methods ROUNDS JOB...: times the jobs in turn, ROUNDS times over, and prints each one's best
 * in microseconds. A job is `naive`, `paper`, or STEP,KERNEL,ROUTE,ROUNDS,LOG_N,Q for x^n + 1, with
 * the step f (forward), i (inverse), p (pointwise product) or m (a whole multiplication). */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "../../support/poly/papers.h"
#include "poly/layout.h"
#include "poly_ops.h"

typedef struct {
    char step;
    uint32_t shape, n;
    layout l;
    ntt_plan transform;
    uint8_t *plan, *scratch, *data;
    double best;
} job;

static int32_t x[PAPER_N], table[PAPER_N];

static uint8_t *zeros(size_t bytes) {
    return rk_zero(aligned_alloc(64, cache_lines(bytes)), bytes);
}

static bool prepare(job *j, const char *text) {
    unsigned kernel, route, rounds, log_n;
    unsigned long long q;
    *j = (job){.step = text[0] == 'p' && text[1] != ',' ? 'k' : text[0], .n = PAPER_N, .best = 1e9};
    if (sscanf(text + 1, ",%u,%u,%u,%u,%llu", &kernel, &route, &rounds, &log_n, &q) < 5)
        return true;
    const uint64_t setup[4] = {q, UINT64_MAX / q};
    j->shape = pack_poly_shape((poly_shape){.kernel = kernel,
                                            .route = route,
                                            .log_size = log_n,
                                            .rounds = rounds,
                                            .primes = 1,
                                            .negacyclic = true,
                                            .wide = q > UINT32_MAX});
    j->n = 1u << log_n;
    if (!layout_of(&j->l, j->shape, j->n, 0)) return false;
    j->plan = zeros(j->l.plan_bytes);
    j->scratch = zeros(j->l.scratch_bytes);
    j->data = zeros(8 * j->n);
    if (rk_poly_plan(j->shape, j->n, (const uint8_t *)setup, j->plan, j->l.plan_bytes, 0))
        return false;
    open_plan(&j->transform, j->plan, 0, &j->l);
    return true;
}

static void run(job *j) {
    const ntt_kernel *k = j->l.kernel;
    const size_t bytes = j->n * residue_bytes(j->l.wide_out);
    const uint32_t kind = j->l.wide_out ? KIND_U64 : KIND_U32;
    switch (j->step) {
    case 'n':
        return naive_forward(x, table, PAPER_Q);
    case 'k':
        return kred_forward(rk_zero(x, sizeof x), table);
    case 'f':
        return k->forward(j->scratch, &j->transform);
    case 'i':
        return k->inverse(j->scratch, &j->transform);
    case 'p':
        return k->product(j->scratch, j->scratch, j->data, NULL, j->n, &j->transform.c);
    default:
        if (rk_poly_multiply(j->shape, j->n, (uint32_t)j->l.scratch_bytes, j->plan, j->l.plan_bytes,
                             kind, j->data, bytes, kind, j->data, bytes, j->data, bytes, j->scratch,
                             0))
            exit(1);
    }
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

int main(int count, char **args) {
    job *jobs = calloc((size_t)count, sizeof *jobs);
    paper_table(table, 7, 1);
    for (int i = 2; i < count; i++)
        if (!prepare(&jobs[i], args[i])) {
            printf("cannot plan %s\n", args[i]);
            return 1;
        }
    for (int round = atoi(args[1]); round > 0; round--) {
        for (job *j = jobs + 2; j < jobs + count; j++) {
            /* Division alone takes a time that depends on the data. */
            for (size_t i = 0; i < PAPER_N; i++) x[i] = table[i];
            const uint32_t repeats = 16384 / j->n;
            const double start = microseconds();
            for (uint32_t i = 0; i < repeats; i++) run(j);
            const double each = (microseconds() - start) / repeats;
            if (each < j->best) j->best = each;
        }
    }
    for (int i = 2; i < count; i++) printf("%f\n", jobs[i].best);
    return 0;
}
