/* NTTRU's transform, for ring.c. The first level splits the trinomial into X^384 - w and
 * X^384 - (1 - w), with w a sixth root of unity; seven ordinary levels follow, down to cubics.
 *
 * The levels with gaps 384, 192 and 96 take one pass, and the others a second. After the gap of 48,
 * a block of 48 coefficients lies in six 16-byte halves. A perfect shuffle of the block doubles
 * every gap, so after each one the next level again pairs x[j] with x[j + 3], and after three of
 * them the coefficients are in wire order. */
#include "arith.h"

RK_INLINE void split(v16 *lo, v16 *hi, nttru_twiddle w, const nttru_modulus *m) {
    v16 t = vec_opaque(nttru_mul(*hi, w, m));
    *hi = v16_sub(*lo, t);
    *lo = v16_add(*lo, t);
}

/* The inverse of split, times 2, given 1/w. */
RK_INLINE void join(v16 *lo, v16 *hi, nttru_twiddle w, const nttru_modulus *m) {
    v16 difference = v16_sub(*lo, *hi);
    *lo = v16_add(*lo, *hi);
    *hi = nttru_mul(difference, w, m);
}

RK_INLINE void split_block(v16 x[6], size_t roots_at, const nttru_modulus *m) {
    const nttru_twiddle w = nttru_lane_roots(roots_at);
    split(&x[0], &x[3], w, m);
    split(&x[1], &x[4], w, m);
    split(&x[2], &x[5], w, m);
}

RK_INLINE void join_block(v16 x[6], size_t roots_at, const nttru_modulus *m) {
    const nttru_twiddle w = nttru_lane_roots(roots_at);
    join(&x[0], &x[3], w, m);
    join(&x[1], &x[4], w, m);
    join(&x[2], &x[5], w, m);
}

RK_INLINE void reduce_three(v16 x[3], const nttru_modulus *m) {
    x[0] = nttru_reduce(x[0], m);
    x[1] = nttru_reduce(x[1], m);
    x[2] = nttru_reduce(x[2], m);
}

/* Interleaves x[j] with x[j + 3], into x[2j] and x[2j + 1]. */
#define SHUFFLE(x, zip)          \
    do {                         \
        zip(&x[0], &x[3]);       \
        zip(&x[1], &x[4]);       \
        zip(&x[2], &x[5]);       \
        const v16 second = x[1]; \
        x[1] = x[3];             \
        x[3] = x[4];             \
        x[4] = x[2];             \
        x[2] = second;           \
    } while (0)

#define UNSHUFFLE(x, unzip)      \
    do {                         \
        unzip(&x[0], &x[1]);     \
        unzip(&x[2], &x[3]);     \
        unzip(&x[4], &x[5]);     \
        const v16 second = x[1]; \
        x[1] = x[2];             \
        x[2] = x[4];             \
        x[4] = x[3];             \
        x[3] = second;           \
    } while (0)

/* in: |p| <= 4;  out: |p| < 1.6q, in eight blocks of 96 */
RK_INLINE void forward_outer(nttru_poly *p, const nttru_modulus *m) {
    const v16 sixth_root = v16_hold(NTTRU_SIXTH_ROOT);
    RK_NO_UNROLL
    for (size_t i = 0; i < 96; i += V16_LANES) {
        v16 x[8];
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) {
            /* The inputs are so small that this product needs no reduction. */
            v16 lo = v16_load(p->at + i + 96 * j), hi = v16_load(p->at + i + 96 * j + 384);
            v16 t = v16_mul(hi, sixth_root);
            x[j] = v16_add(lo, t);
            x[j + 4] = v16_sub(v16_add(lo, hi), t);
        }
        RK_UNROLL
        for (size_t j = 0; j < 8; j++)
            if (!(j & 2)) split(&x[j], &x[j + 2], nttru_one_root(NTTRU_OUTER_ROOTS + 2 + j / 4), m);
        RK_UNROLL
        for (size_t j = 0; j < 8; j += 2)
            split(&x[j], &x[j + 1], nttru_one_root(NTTRU_OUTER_ROOTS + 4 + j / 2), m);
        RK_UNROLL
        for (size_t j = 0; j < 8; j++) v16_store(p->at + i + 96 * j, x[j]);
    }
}

/* Two groups of six vectors go through the inner levels side by side, which hides latency. Without
 * vector registers that gains nothing, so the loop over the groups is not unrolled. */
enum { GROUPS = 2 };
#ifdef VEC_REGISTERS
#define FOR_EACH_GROUP(k) \
    RK_UNROLL             \
    for (size_t k = 0; k < GROUPS; k++)
#else
#define FOR_EACH_GROUP(k) \
    RK_NO_UNROLL          \
    for (size_t k = 0; k < GROUPS; k++)
#endif

/* The level with a gap of 48, in either direction, on the vectors from coefficient `at` on. */
RK_INLINE void middle_level(v16 *x, size_t at, bool forward, const nttru_modulus *m) {
    enum { GAP = 48 / V16_LANES };
    const size_t roots_at = (forward ? NTTRU_OUTER_ROOTS : NTTRU_OUTER_INVERSES) + 8 + at / 96;
    RK_UNROLL
    for (size_t j = 0; j < 6 * GROUPS; j++) {
        if (j / GAP % 2) continue;
        const nttru_twiddle w = nttru_one_root(roots_at + j / (2 * GAP));
        if (forward)
            split(&x[j], &x[j + GAP], w, m);
        else
            join(&x[j], &x[j + GAP], w, m);
    }
}

/* Where the first of six wire rows is, for the pair of residues numbered `pair`. */
RK_INLINE size_t wire_index(size_t pair) { return 96 * (pair / 16) + pair % 16; }

RK_NOINLINE void nttru_forward(nttru_poly *p) {
    const nttru_modulus modulus = nttru_modulus_of(), *m = &modulus;
    forward_outer(p, m);
    RK_NO_UNROLL
    for (size_t first = 0; first < 128; first += GROUPS * V16_LANES) {
        v16 x[6 * GROUPS];
        RK_UNROLL
        for (size_t j = 0; j < 6 * GROUPS; j++) x[j] = v16_load(p->at + 6 * first + V16_LANES * j);
        middle_level(x, 6 * first, true, m);
        RK_UNROLL
        for (size_t level = 0; level < 4; level++) {
            FOR_EACH_GROUP(k) {
                v16 *group = x + 6 * k;
                const size_t pair = first + k * V16_LANES;
                if (level > 0)
                    SHUFFLE(group, v16_zip16);
                else if (VEC_BYTES == 32)
                    SHUFFLE(group, v16_swap_halves);
#ifndef NTTRU_PLANTARD
                /* Plantard's results are below q/2, so there all eight levels fit without this. */
                if (level == 2) reduce_three(group, m);
#endif
                split_block(group,
                            level < 3 ? NTTRU_INNER_ROOTS + 128 * level + pair
                                      : NTTRU_CUBIC_ROOTS + 32 * (pair / 16) + pair % 16,
                            m);
            }
        }
        RK_UNROLL
        for (size_t j = 0; j < 6 * GROUPS; j++)
            v16_store(p->at + wire_index(first + j / 6 * V16_LANES) + 16 * (j % 6), x[j]);
    }
}

/* Undoes the first three levels and all the scaling. With A and B the two halves after the
 * trinomial's split, hi = (A - B) / (2w - 1) and lo = (A + B - hi) / 2. */
RK_INLINE void inverse_outer(nttru_poly *p, const nttru_modulus *m) {
    enum {
        HALF = (NTTRU_Q + 1) / 2,
        UNDO = NTTRU_MOD(NTTRU_R * -60), /* 1/128 = -60, for seven joins */
        /* (2w - 1)^2 = -3, so 1/(2w - 1) = (2w - 1) * (q - 1) / 3. */
        HIGH = NTTRU_MOD(NTTRU_MOD((2 * NTTRU_SIXTH_ROOT - 1) * (NTTRU_Q / 3)) * UNDO),
    };
    const nttru_twiddle for_sum = NTTRU_CONSTANT(UNDO * HALF, NTTRU_R);
    const nttru_twiddle for_difference = NTTRU_CONSTANT(HIGH * HALF, NTTRU_R);
    RK_NO_UNROLL
    for (size_t i = 0; i < 96; i += V16_LANES) {
        v16 x[8];
        RK_UNROLL
        for (size_t j = 0; j < 8; j++) x[j] = v16_load(p->at + i + 96 * j);
        RK_UNROLL
        for (size_t j = 0; j < 8; j += 2) {
            join(&x[j], &x[j + 1], nttru_one_root(NTTRU_OUTER_INVERSES + 4 + j / 2), m);
            x[j] = nttru_reduce(x[j], m);
        }
        RK_UNROLL
        for (size_t j = 0; j < 8; j++)
            if (!(j & 2))
                join(&x[j], &x[j + 2], nttru_one_root(NTTRU_OUTER_INVERSES + 2 + j / 4), m);
        RK_UNROLL
        for (size_t j = 0; j < 4; j++) {
            v16 sum = v16_add(x[j], x[j + 4]), difference = v16_sub(x[j], x[j + 4]);
            v16 half_hi = nttru_mul(difference, for_difference, m);
            v16 half_sum = nttru_mul(sum, for_sum, m);
            v16_store(p->at + i + 96 * j, v16_sub(half_sum, half_hi));
            v16_store(p->at + i + 96 * j + 384, v16_add(half_hi, half_hi));
        }
    }
}

/* in: p_hat / NTTRU_R, with |p| <= 0.91q;  out: p, with |p| <= 2q
 * Sums double at each level, so they are reduced at every second one. */
RK_INLINE void nttru_inverse(nttru_poly *p, const nttru_modulus *m) {
    RK_NO_UNROLL
    for (size_t first = 0; first < 128; first += GROUPS * V16_LANES) {
        v16 x[6 * GROUPS];
        RK_UNROLL
        for (size_t j = 0; j < 6 * GROUPS; j++)
            x[j] = v16_load(p->at + wire_index(first + j / 6 * V16_LANES) + 16 * (j % 6));
        RK_UNROLL
        for (size_t level = 0; level < 4; level++) {
            FOR_EACH_GROUP(k) {
                v16 *group = x + 6 * k;
                join_block(group, NTTRU_INNER_INVERSES + 128 * (3 - level) + first + k * V16_LANES,
                           m);
                if (level % 2) reduce_three(group, m);
                if (level < 3)
                    UNSHUFFLE(group, v16_unzip16);
                else if (VEC_BYTES == 32)
                    UNSHUFFLE(group, v16_swap_halves);
            }
        }
        middle_level(x, 6 * first, false, m);
        RK_UNROLL
        for (size_t j = 0; j < 6 * GROUPS; j++) v16_store(p->at + 6 * first + V16_LANES * j, x[j]);
    }
    inverse_outer(p, m);
}
