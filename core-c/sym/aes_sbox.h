/* The AES S-box on bit planes: the circuit of Joan Boyar and René Peralta, with 32 ANDs. */
#ifndef RK_SYM_AES_SBOX_H
#define RK_SYM_AES_SBOX_H

#include "../vec/vec.h"

#define XOR v32_xor
#define AND v32_and

/* An element of GF(16), as the nine sums of its bits that a two-level Karatsuba product takes. */
typedef struct {
    v32 sum[9];
} gf16_operand;

/* Inverts (a, b, c, d) in GF(16), and sends zero to zero. */
RK_INLINE gf16_operand gf16_invert(v32 a, v32 b, v32 c, v32 d) {
    v32 ab = XOR(a, b), ac = AND(a, c), d_ac = XOR(d, ac);
    v32 r0 = XOR(AND(ab, d_ac), b), r2 = XOR(AND(XOR(b, ac), XOR(c, d)), d);
    v32 carry = AND(d, XOR(d_ac, r2));
    v32 r3 = XOR(carry, XOR(c, r2)), r1 = XOR(ab, AND(r0, XOR(d_ac, carry)));
    v32 r02 = XOR(r0, r2), r13 = XOR(r1, r3);
    return (gf16_operand){{XOR(r2, r3), r3, r2, XOR(r0, r1), r1, r0, r02, XOR(r02, r13), r13}};
}

/* x[i] holds bit i of each byte. A byte is read as a pair (g, h) over GF(16); its inverse is that
 * pair divided by its norm, and a last linear map does the S-box's affine step. */
RK_INLINE void aes_sub_bytes(v32 x[8]) {
    v32 g[9], h[9], p[9], u[9], w[9];
    const v32 x65 = XOR(x[6], x[5]);
    h[7] = XOR(x[4], x[2]);
    h[3] = XOR(x[7], x[1]);
    h[6] = XOR(x[7], x[4]);
    h[8] = XOR(x[7], x[2]);
    g[2] = x[0];
    g[4] = XOR(x65, x[0]);
    h[0] = XOR(h[3], h[7]);
    h[2] = XOR(g[4], x[4]);
    h[5] = XOR(g[4], x[7]);
    h[4] = XOR(g[4], x[1]);
    h[1] = XOR(h[4], h[8]);
    const v32 shared = XOR(x[3], h[0]), linear = XOR(shared, x[6]);
    g[0] = XOR(shared, x[2]);
    g[1] = XOR(g[0], x[0]);
    g[8] = XOR(g[0], x65);
    g[6] = XOR(linear, h[6]);
    g[5] = XOR(x[0], g[6]);
    g[7] = XOR(g[8], g[6]);
    g[3] = XOR(x65, g[6]);

    RK_UNROLL
    for (int i = 0; i < 9; i++) p[i] = AND(g[i], h[i]);
    const v32 p67 = XOR(p[6], p[7]), p68 = XOR(p[6], p[8]);
    const gf16_operand inverse_norm = gf16_invert(XOR(XOR(p[0], p[1]), XOR(p67, linear)),
                                                  XOR(XOR(p[0], p[2]), XOR(p68, XOR(g[8], h[8]))),
                                                  XOR(XOR(p[3], p[4]), XOR(p67, XOR(g[3], h[3]))),
                                                  XOR(XOR(p[3], p[5]), XOR(p68, XOR(g[3], x[7]))));
    RK_UNROLL
    for (int i = 0; i < 9; i++) {
        u[i] = AND(inverse_norm.sum[i], g[i]);
        w[i] = AND(inverse_norm.sum[i], h[i]);
    }

    const v32 ones = v32_splat(-1);
    v32 w67 = XOR(w[6], w[7]), u03 = XOR(u[0], u[3]), u5w4 = XOR(u[5], w[4]);
    v32 a = XOR(XOR(u[2], w[3]), u03), b = XOR(u[4], w67), c = XOR(u[3], XOR(u[6], u[7]));
    v32 d = XOR(XOR(u[7], u[8]), b), e = XOR(XOR(w[0], w[1]), b), f = XOR(u[4], c);
    v32 k = XOR(XOR(w[5], a), d), l = XOR(u[1], e);
    x[7] = XOR(c, e);
    x[4] = XOR(u03, l);
    x[6] = XOR(XOR(f, x[4]), ones);
    x[5] = XOR(XOR(XOR(w[7], w[8]), XOR(f, k)), ones);
    x[3] = XOR(XOR(u[2], u[5]), l);
    x[2] = XOR(XOR(w[1], w[2]), k);
    x[1] = XOR(XOR(XOR(w[3], u5w4), d), ones);
    x[0] = XOR(XOR(u5w4, XOR(w67, a)), ones);
}

#undef XOR
#undef AND

#endif
