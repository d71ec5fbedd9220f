/* The schedule here is fixed, so this takes the transform without a kernel's table. */
#include "../../ntt/kernels/kred.h"

#include "../../ntt/families/signed_butterflies.inc.h"

#include "../../ntt/engine/transform.inc.h"

#include "kred1024.h"
#include "kred1024_tables.h"

enum { LAYERS = 10, N = 1 << LAYERS, ROWS = N / LANES };

/* Three doublings of K-RED-2x's 36983, times a twiddle of up to 6144, still fit in 31 bits. */
enum { INVERSE_REDUCTIONS = 1 << 7 | 1 << 4 | 1 << 1 };

typedef enum { PLAIN, FROM_ENGINE, TO_ENGINE } ordering;

/* The low `bits` bits of i, reversed; bits <= 10. */
RK_INLINE size_t reversed(size_t i, int bits) { return KRED1024_REVERSED[i] >> (LAYERS - bits); }

/* Transposes a square of vectors: a perfect shuffle of the rows, once for each bit of a lane's
 * number. */
RK_INLINE void transpose(lanes v[LANES]) {
    RK_UNROLL
    for (int stage = 1; stage <= LOG_LANES; stage++) {
        const size_t gap = LANES >> stage;
        RK_UNROLL
        for (size_t i = 0; i < LANES; i++)
            if (!(i & gap)) regroup(true, &v[i], &v[i + gap], stage);
    }
}

/* out[br(i)] = in[i], a square of vectors at a time. The engine's order differs from i only in
 * that the lowest bit picks a vector of a pair, which moves the rows and leaves the lanes. */
RK_INLINE void reverse_bits(coef *out, const coef *in, ordering order) {
    enum { MIDDLE_BITS = LAYERS - 2 * LOG_LANES, TILES = 1 << MIDDLE_BITS };
    const size_t stride = order == PLAIN ? ROWS : ROWS / 2;
    RK_NO_UNROLL
    for (size_t tile = 0; tile < TILES; tile++) {
        const size_t near = tile * LANES;
        const size_t far = order == PLAIN
                               ? reversed(tile, MIDDLE_BITS) * LANES
                               : tile % 2 * (N / 2) + reversed(tile / 2, MIDDLE_BITS - 1) * LANES;
        const bool back = order == TO_ENGINE;
        lanes v[LANES];
        RK_UNROLL
        for (size_t i = 0; i < LANES; i++)
            v[i] = lanes_load(in + (back ? far : near) +
                              reversed(i, LOG_LANES) * (back ? stride : ROWS));
        transpose(v);
        RK_UNROLL
        for (size_t i = 0; i < LANES; i++)
            lanes_store(out + (back ? near : far) + reversed(i, LOG_LANES) * (back ? ROWS : stride),
                        v[i]);
    }
}

RK_INLINE ntt_direction direction(const int32_t *table, uint32_t reductions) {
    return (ntt_direction){(const uint8_t *)table, (const uint8_t *)table, LAYERS, 1, reductions};
}

void kred1024_reverse(coef32 out[N], const coef32 in[N]) { reverse_bits(out, in, PLAIN); }

void kred1024_forward(coef32 spectrum[N], coef32 x[N]) {
    const field f = {KRED_12289, (int32_t)ct_barrier32((uint32_t)KRED1024_FORWARD[0])};
    const ntt_direction t = direction(KRED1024_FORWARD, 0);
    ntt_forward(x, 0, &t, &f);
    reverse_bits(spectrum, x, FROM_ENGINE);
}

void kred1024_inverse(coef32 x[N], const coef32 spectrum[N]) {
    const field f = {KRED_12289, (int32_t)ct_barrier32((uint32_t)KRED1024_FORWARD[0])};
    const ntt_direction t = direction(KRED1024_INVERSE, INVERSE_REDUCTIONS);
    const twiddle scale[2] = {
        {.value = v32_with_scale(v32_splat(KRED1024_LAST[0]), KRED1024_UNSCALE)},
        {.value = v32_with_scale(v32_splat(KRED1024_LAST[1]), KRED1024_UNSCALE)}};
    reverse_bits(x, spectrum, TO_ENGINE);
    ntt_inverse(x, &t, scale, &f);
    for (size_t i = 0; i < N; i += LANES) lanes_store(x + i, to_residue(lanes_load(x + i), &f));
}
