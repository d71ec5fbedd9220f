/* NewHope's three samplers. */
#ifndef RK_NEWHOPE_SAMPLE_H
#define RK_NEWHOPE_SAMPLE_H

#include "ring.h"

enum { NEWHOPE_SEED_BYTES = 32 };

/* a_hat from the public seed, unreduced: in [0, 5q). Not constant time. */
void newhope_sample_uniform(newhope_poly *a_hat, const uint8_t seed[NEWHOPE_SEED_BYTES]);

/* Centred binomial noise in [-16, 16]. Sample i of the stream becomes coefficient br(i), where br
 * reverses ten bits: the authors' software does so for every polynomial that it transforms. */
void newhope_sample_noise(newhope_poly *p, const uint8_t seed[NEWHOPE_SEED_BYTES], uint8_t nonce);

/* HelpRec's random bits, in {0, 1}. */
void newhope_sample_dither(coef16 dither[NEWHOPE_KEY_BITS], const uint8_t seed[NEWHOPE_SEED_BYTES]);

#endif
