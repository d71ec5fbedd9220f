/* The known answers that rings give before the addon trusts AVX-512: one product for each width of
 * lane. Everything here is public. */
#include "../cpu_features.h"
#include "poly_ops.h"
#include "residues.h"

typedef struct {
    poly_shape shape;
    uint64_t setup[4]; /* as polyPlan takes it */
} question;

#define SETUP(q) {q, UINT64_MAX / (q)}

/* Each is as short as its kernel allows, and fits in the sizes below. */
static const question QUESTIONS[] = {
    {{.kernel = KERNEL_BARRETT16, .route = ROUTE_DIRECT, .log_size = 8, .primes = 1}, SETUP(12289)},
    {{.kernel = KERNEL_SHOUP32, .route = ROUTE_DIRECT, .log_size = 7, .primes = 1},
     SETUP(998244353)},
    {{.kernel = KERNEL_SHOUP52, .route = ROUTE_CRT, .log_size = 6, .primes = 2, .wide = true},
     SETUP(999999999999)},
};
enum { RESULT_BYTES = 1024, PLAN_BYTES = 10240, SCRATCH_BYTES = 4096 };

/* Modulo x^n + 1, the square of -(1 + x + ... + x^(n-1)) has 2k + 2 - n at x^k. */
static bool answers(const question *asked, rk_cpu cpu) {
    poly_shape s = asked->shape;
    s.negacyclic = s.at512 = true;
    const uint32_t shape = pack_poly_shape(s), n = 1u << s.log_size;
    const uint32_t kind = s.wide ? KIND_U64 : KIND_U32;
    const uint8_t *setup = (const uint8_t *)asked->setup;
    const uint64_t q = asked->setup[0];
    const size_t bytes = n * residue_bytes(s.wide);
    uint8_t x[RESULT_BYTES], plan[PLAN_BYTES];
    _Alignas(64) uint8_t scratch[SCRATCH_BYTES];
    shape_facts facts;

    for (size_t k = 0; k < n; k++) set_residue(x, k, s.wide, q - 1);
    if (rk_poly_describe(shape, n, setup, (uint8_t *)&facts, cpu) ||
        facts.plan_bytes > PLAN_BYTES ||
        rk_poly_plan(shape, n, setup, plan, facts.plan_bytes, cpu) ||
        rk_poly_multiply(shape, n, SCRATCH_BYTES, plan, facts.plan_bytes, kind, x, bytes, kind, x,
                         bytes, x, bytes, scratch, cpu))
        return false;
    for (size_t k = 0; k < n; k++)
        if (residue_at(x, k, s.wide) != 2 * k + 2 - n + (2 * k + 2 < n ? q : 0)) return false;
    return true;
}

bool poly_gives_known_answer(rk_cpu cpu) {
    for (size_t i = 0; i < sizeof QUESTIONS / sizeof *QUESTIONS; i++)
        if (!answers(&QUESTIONS[i], cpu)) return false;
    return true;
}
