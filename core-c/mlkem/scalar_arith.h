/* What the scalar transform and products share. Without vector registers, a 16-bit lane only costs
 * extra truncations, so these work on one 32-bit lane, with Plantard's two-multiplication product.
 */
#ifndef RK_MLKEM_SCALAR_ARITH_H
#define RK_MLKEM_SCALAR_ARITH_H

#include "poly.h"

#include "../arith/plantard.h"

/* 2^3 q < 2^15, and 0x6ba8f301 q = 1 (mod 2^32). */
#define MLKEM_MODULUS ((plantard_modulus){MLKEM_Q, 3, 0x6ba8f301})

RK_INLINE v32 zeta(size_t i) { return v32_load_const(&mlkem_tables.zeta[i]); }

/* a w, for a constant w from the tables.  in: |a| <= 128q;  out: within q/2 */
RK_INLINE v32 times(v32 a, v32 w) { return v32_plantard_mul(a, w, MLKEM_MODULUS); }

/* x / R.  in: |x| <= 64 q^2;  out: within q/2 */
RK_INLINE v32 reduce_sum(v32 x) { return v32_plantard_product(x, v32_splat(1), MLKEM_MODULUS); }

/* in: x fits in 16 bits */
RK_INLINE void store(coef16 *p, v32 x) { v16_store(p, v16_narrow(x, x)); }

#endif
