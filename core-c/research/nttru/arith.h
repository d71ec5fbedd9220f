/* NTTRU's arithmetic modulo q = 7681, in two forms with one interface. Scalar builds use improved
 * Plantard multiplication, which needs two products where the others need three. In vector lanes
 * it loses that saving, and lanes.h uses what measures fastest on each target.
 *
 *   nttru_modulus_of()        what the rest need in registers: take it once, outside any loop
 *   NTTRU_CONSTANT(w, scale)  w as a twiddle, declared to carry the factor `scale`; likewise
 *   nttru_mul(a, w, m)        a * w for a twiddle;  any a;  |result| <= q
 *   nttru_reduce(a, m)        the same with w = 1;  |result| < q
 *   nttru_reduce_sum(x, m)    x / NTTRU_R for a sum of products;  |x| <= (4q)^2
 *   nttru_product(a, b, m)    a * b / NTTRU_R;  |a|, |b| < 2^14
 */
#ifndef RK_NTTRU_ARITH_H
#define RK_NTTRU_ARITH_H

#include "../../arith/barrett16.h"
#include "../../vec/hold.h"
#include "ring.h"
#include "tables.h"

#if !defined(VEC_REGISTERS) && !defined(RK_INTERVAL)
#define NTTRU_PLANTARD 1
#endif

#define NTTRU_MOD(x) (((x) % NTTRU_Q + NTTRU_Q) % NTTRU_Q)
#define NTTRU_CENTRED(x) (NTTRU_MOD((x) + NTTRU_Q / 2) - NTTRU_Q / 2)
#define NTTRU_Q_INVERSE 0x8b83e201u /* 1/q (mod 2^32) */
_Static_assert(NTTRU_Q_INVERSE *NTTRU_Q == 1, "the inverse of q");

/* A sum of products for each lane, in the order that v16_zip16 leaves. */
typedef struct {
    v32 low, high;
} nttru_sum;

/* a * b + c * d */
RK_INLINE nttru_sum nttru_products(v16 a, v16 b, v16 c, v16 d) {
    v16_zip16(&a, &c);
    v16_zip16(&b, &d);
    return (nttru_sum){v16_dot(a, b), v16_dot(c, d)};
}

RK_INLINE nttru_sum nttru_add_sums(nttru_sum x, nttru_sum y) {
    return (nttru_sum){v32_add(x.low, y.low), v32_add(x.high, y.high)};
}

#ifdef NTTRU_PLANTARD
#include "plantard.h"
#else
#include "lanes.h"
#endif

#endif
