/* NewHope's three samplers. */
#ifndef RK_NEWHOPE_SAMPLE_H
#define RK_NEWHOPE_SAMPLE_H

#include "ring.h"

enum { NEWHOPE_SEED_BYTES = 32 };

/* The progress of sampling a_hat from the public seed. It is not constant time. */
typedef struct {
    uint64_t shake[25];
    newhope_fields *a_hat;
    size_t count;
} newhope_uniform;

void newhope_uniform_start(newhope_uniform *u, newhope_fields *a_hat,
                           const uint8_t seed[NEWHOPE_SEED_BYTES]);

/* out: a_hat - NEWHOPE_UNIFORM_OFFSET, with a_hat unreduced: in [0, 5q) */
void newhope_uniform_finish(newhope_uniform *u);

/* Centred binomial noise in [-16, 16]. Sample i of the stream becomes coefficient br(i), where br
 * reverses ten bits: the authors' software does so for every polynomial that it transforms. Unless
 * `beside` is NULL, it also advances that sampling of a_hat, which is faster than doing one after
 * the other. */
void newhope_sample_noise(newhope_poly *p, const uint8_t seed[NEWHOPE_SEED_BYTES], uint8_t nonce,
                          newhope_uniform *beside);

/* HelpRec's random bits, in {0, 1}. */
void newhope_sample_dither(coef16 dither[NEWHOPE_KEY_BITS], const uint8_t seed[NEWHOPE_SEED_BYTES]);

#endif
