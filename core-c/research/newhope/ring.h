/* NewHope's arithmetic in Z_q[X]/(X^1024 + 1), free of byte formats and hashing, so that the
 * interval build can run all of it. Transformed polynomials (marked _hat) are in wire order. */
#ifndef RK_NEWHOPE_RING_H
#define RK_NEWHOPE_RING_H

#include "../../vec/vec.h"

enum { NEWHOPE_N = 1024, NEWHOPE_Q = 12289, NEWHOPE_KEY_BITS = NEWHOPE_N / 4 };

/* Working values, in the K-RED transform's lanes. */
typedef struct {
    coef32 at[NEWHOPE_N] RK_ALIGNED;
} newhope_poly;

/* a_hat is sampled a whole block at a time, and is held less 2^15, so as to fit signed words. */
enum { NEWHOPE_FIELDS_SLACK = 96, NEWHOPE_UNIFORM_OFFSET = 1 << 15 };

/* Values on their way to or from bytes. */
typedef struct {
    coef16 at[NEWHOPE_N + NEWHOPE_FIELDS_SLACK] RK_ALIGNED;
} newhope_fields;

/* in:  p = a_hat - NEWHOPE_UNIFORM_OFFSET, with a_hat in [0, 5q);
 *      s = 3 * s_hat and e = 3 * e_hat, from kred1024_forward
 * out: p = a_hat * s_hat + e_hat, in [0, q) */
void newhope_public_value(newhope_fields *p, const newhope_poly *s, const newhope_poly *e);

/* in:  peer_hat in [0, 2^14);  s = 3 * s_hat, as any 16-bit value; it is overwritten
 * out: v = peer * s, in [0, q) */
void newhope_shared_value(newhope_poly *v, const newhope_fields *peer_hat, newhope_poly *s);

/* in: v in [0, q);  |e| <= q;  out: v = v + e, in [0, q) */
void newhope_add_noise(newhope_poly *v, const newhope_poly *e);

/* The paper's HelpRec.
 *
 *   in:  v in [0, q);  dither in {0, 1}
 *   out: hints, of which only the residues mod 4 count */
void newhope_help_rec(newhope_fields *hints, const newhope_poly *v,
                      const coef16 dither[NEWHOPE_KEY_BITS]);

/* The paper's Rec.
 *
 *   in:  v in [0, q);  hints in [0, 4)
 *   out: bits in {0, 1} */
void newhope_rec(coef16 bits[NEWHOPE_KEY_BITS], const newhope_poly *v, const newhope_fields *hints);

#endif
