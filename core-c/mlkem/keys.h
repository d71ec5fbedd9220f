/* What the two states of a key hold. TypeScript allocates them by the sizes in ops/mlkem.mjs, and
 * the assertions here check that these layouts have those sizes. */
#ifndef RK_MLKEM_KEYS_H
#define RK_MLKEM_KEYS_H

#include "poly.h"

/* True if a condition, which is a macro of k, holds for every parameter set. */
#define FOR_EVERY_K(holds) (holds(2) && holds(3) && holds(4))
_Static_assert(MLKEM_MIN_K == 2 && MLKEM_MAX_K == 4, "FOR_EVERY_K lists every k");

/* A private state. */
typedef struct {
    uint8_t d[32], z[32];   /* the seed; d is zero in a key that was imported without it */
    mlkem_spectrum s_hat[]; /* k of them, reduced */
} mlkem_private_key;

/* The parts of a public state, in their order. Their places depend on k, so these point into it. */
typedef struct {
    mlkem_encoded *ek;     /* ek is the k encoded parts of t_hat... */
    uint8_t *rho;          /* ...and then these 32 bytes */
    uint8_t *h;            /* H(ek) */
    mlkem_spectrum *t_hat; /* k of them */
    mlkem_spectrum *a_hat; /* k rows of k */
} mlkem_public_key;

RK_INLINE mlkem_public_key mlkem_public_key_in(size_t k, const uint8_t *public_state) {
    mlkem_public_key key;
    key.ek = (mlkem_encoded *)(public_state + MLKEM_PUBLIC_KEY_AT);
    key.rho = (uint8_t *)(key.ek + k);
    key.h = key.rho + 32;
    key.t_hat = (mlkem_spectrum *)(key.h + 32);
    key.a_hat = key.t_hat + k;
    return key;
}

#define PRIVATE_STATE_AGREES(k) \
    (MLKEM_PRIVATE_STATE_BYTES(k) == sizeof(mlkem_private_key) + (k) * sizeof(mlkem_spectrum))
#define PUBLIC_KEY_AGREES(k)                                         \
    (MLKEM_ENCODED_VECTOR_BYTES(k) == (k) * sizeof(mlkem_encoded) && \
     MLKEM_PUBLIC_KEY_BYTES(k) == MLKEM_ENCODED_VECTOR_BYTES(k) + 32)
#define PUBLIC_STATE_AGREES(k)                                                             \
    (MLKEM_PUBLIC_STATE_BYTES(k) == MLKEM_PUBLIC_KEY_AT + MLKEM_PUBLIC_KEY_BYTES(k) + 32 + \
                                        ((k) + (k) * (k)) * sizeof(mlkem_spectrum))

_Static_assert(FOR_EVERY_K(PRIVATE_STATE_AGREES), "a private state is the seed and s_hat");
_Static_assert(offsetof(mlkem_private_key, d) == MLKEM_SEED_AT &&
                   offsetof(mlkem_private_key, s_hat) == MLKEM_SEED_AT + MLKEM_SEED_BYTES,
               "TypeScript finds the seed here");
_Static_assert(FOR_EVERY_K(PUBLIC_KEY_AGREES), "ek is the encoded t_hat and rho");
_Static_assert(FOR_EVERY_K(PUBLIC_STATE_AGREES), "a public state is ek, h, t_hat and a_hat");

#endif
