/* NTTRU's arithmetic in Z_q[X]/(X^768 - X^384 + 1), free of byte formats and hashing, so that the
 * interval build can run all of it.
 *
 * The modulus splits into 256 cubics X^3 - z_i. Transformed polynomials (marked _hat) lie as the
 * wire format has them: coefficient j of residue 2 * (16a + c) + s is at 96a + 48s + 16j + c. */
#ifndef RK_NTTRU_RING_H
#define RK_NTTRU_RING_H

#include "../../vec/vec.h"

enum { NTTRU_N = 768, NTTRU_Q = 7681 };

/* The public key is h_hat times 2^16 mod q: the authors' Montgomery factor is part of the format.
 */
enum { NTTRU_KEY_FACTOR = 4088, NTTRU_KEY_FACTOR_INVERSE = 900 };

typedef struct {
    coef16 at[NTTRU_N] RK_ALIGNED;
} nttru_poly;

/* in: |p| <= 4;  out: p_hat, with |p_hat| < 4q */
void nttru_forward(nttru_poly *p);

/* Makes a key pair from the samples f' and g', with f = 3f' + 1 and g = 3g'.
 *
 *   in:  f, g = f', g' in {-1, 0, 1}
 *   out: f = f_hat and g = NTTRU_KEY_FACTOR * g_hat / f_hat, in [0, q);
 *        norms in [0, q), with a zero among them exactly when f is not invertible */
void nttru_make_keys(nttru_poly *f, nttru_poly *g, coef16 norms[V16_LANES]);

/* in:  r, message in {-1, 0, 1};  key = NTTRU_KEY_FACTOR * h_hat, in [0, 2^13)
 * out: r = r_hat * h_hat + message_hat, in [0, q);  message is overwritten */
void nttru_encrypt(nttru_poly *r, nttru_poly *message, const nttru_poly *key);

/* in:  c = c_hat and f = f_hat, in [0, 2^13)
 * out: c = c * f, centred in [-3841, 3839] and then taken mod 3 into {-1, 0, 1} */
void nttru_decrypt(nttru_poly *c, const nttru_poly *f);

#endif
