/* What research.mjs times, in the order of its ROWS and MULTIPLICATIONS. The input is a count. */
#include "../../support/research/probe.h"

#include "arith/barrett16.h"
#include "research/newhope/codec.h"
#include "research/newhope/kred1024.h"
#include "research/newhope/sample.h"
#include "research_ops.h"

enum { NTT, INTT, UNIFORM, NOISE, HELP_REC, REC, GENERATE, ENCAPSULATE, DECAPSULATE };
enum { BARRETT = DECAPSULATE + 1, MONTGOMERY, PLANTARD };
enum { COEFFICIENTS = 768 };

/* a * w modulo NTTRU's q. Each method keeps its constant in two 16-bit words. */
RK_INLINE v16 multiply(uint32_t method, v16 a, v16 first, v16 second, v16 q) {
    const v16 low = v16_mul_wrap(a, first);
    if (method == BARRETT) return v16_mul_const(a, (twiddle16){first, second}, q);
    if (method == MONTGOMERY) return v16_sub_wrap(v16_mul_high(a, second), v16_mul_high(low, q));
    return v16_mul_high(v16_add_wrap(v16_add_wrap(low, v16_mul_high(a, second)), v16_splat(4)), q);
}

/* Two levels of butterflies over one polynomial, with constants that the compiler cannot see. */
RK_INLINE void butterflies(uint32_t method, coef16 *p, const coef16 *constants) {
    const v16 first = v16_load(constants), second = v16_load(constants + V16_LANES);
    const v16 q = v16_load(constants + 2 * V16_LANES);
    RK_NO_UNROLL
    for (size_t i = 0; i < COEFFICIENTS / 4; i += V16_LANES) {
        v16 x[4];
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) x[j] = v16_load(p + i + COEFFICIENTS / 4 * j);
        RK_UNROLL
        for (size_t k = 0; k < 4; k++) {
            const size_t lo = k < 2 ? k : 2 * (k - 2), hi = lo + (k < 2 ? 2 : 1);
            const v16 t = multiply(method, x[hi], first, second, q);
            x[hi] = v16_sub_wrap(x[lo], t), x[lo] = v16_add_wrap(x[lo], t);
        }
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) v16_store(p + i + COEFFICIENTS / 4 * j, x[j]);
    }
}

typedef struct {
    newhope_poly x, y;
    newhope_fields fields;
    coef16 bits[NEWHOPE_KEY_BITS];
    uint8_t message_a[1824], secret[32];
} workspace;
_Static_assert(sizeof(workspace) <= PROBE_BYTES, "the workspace is the output buffer");

/* Only the uniform sampler's time depends on the data, and its seed changes with each call. */
RK_NOINLINE static void step(uint32_t which, workspace *w, const uint8_t *coins) {
    uint8_t *message_b = (uint8_t *)&w->x, *state = (uint8_t *)&w->y;
    newhope_uniform uniform;
    switch (which) {
    case NTT:
        kred1024_forward(w->y.at, w->x.at);
        break;
    case INTT:
        kred1024_inverse(w->x.at, w->y.at);
        break;
    case UNIFORM:
        newhope_uniform_start(&uniform, &w->fields, coins);
        newhope_uniform_finish(&uniform);
        break;
    case NOISE:
        newhope_sample_noise(&w->x, coins, 0, NULL);
        break;
    case HELP_REC:
        newhope_sample_dither(w->bits, coins);
        newhope_help_rec(&w->fields, &w->x, w->bits);
        break;
    case REC:
        newhope_rec(w->bits, &w->x, &w->fields);
        newhope_pack_bits(w->secret, w->bits, NEWHOPE_KEY_BITS, 1);
        break;
    case GENERATE:
        rk_newhope_generate(w->message_a, state, coins);
        break;
    case ENCAPSULATE:
        rk_copy(w->message_a + NEWHOPE_POLY_BYTES, coins, NEWHOPE_SEED_BYTES);
        rk_newhope_encapsulate(message_b, w->secret, w->message_a, coins);
        break;
    case DECAPSULATE:
        rk_newhope_decapsulate(w->secret, state, message_b);
        break;
    case BARRETT:
        butterflies(BARRETT, w->fields.at, w->bits);
        break;
    case MONTGOMERY:
        butterflies(MONTGOMERY, w->fields.at, w->bits);
        break;
    case PLANTARD:
        butterflies(PLANTARD, w->fields.at, w->bits);
        break;
    default:
        __builtin_trap();
    }
}

size_t probe(uint32_t which, void *out, void *in, size_t length) {
    uint8_t coins[64] = {0};
    if (length != sizeof(uint32_t)) __builtin_trap();
    for (uint32_t count = load_u32(in); count > 0; count--) {
        store_u32(coins, count);
        step(which, out, coins);
    }
    return 0;
}
