/* MLKEM768-P256 (k = 3) and MLKEM1024-P384 (k = 4), of draft-irtf-cfrg-concrete-hybrid-kems.
 *
 *   public key     ML-KEM's, then a point      public state    ML-KEM's, then the point
 *   ciphertext     ML-KEM's, then a point      private state   the seed, ML-KEM's, then the scalar
 *   randomness     m, then the candidates for a scalar
 *   hashed seed    ML-KEM's, then the candidates for a scalar */
#include "../nist/nist.h"

#include "../mlkem/mlkem.h"
#include "combiner.h"
#include "nist_ops.h"

/* The function of nist.h for the curve that goes with k. */
#define ON_CURVE(k, name, ...) ((k) == 3 ? p256_##name(__VA_ARGS__) : p384_##name(__VA_ARGS__))

#define LABEL(k) ((k) == 3 ? "MLKEM768-P256" : "MLKEM1024-P384")
#define LABEL_BYTES(k) ((k) == 3 ? sizeof "MLKEM768-P256" - 1 : sizeof "MLKEM1024-P384" - 1)
#define CANDIDATE_BYTES(k) (NIST_CANDIDATES(k) * NIST_SCALAR_BYTES(k))
#define SCALAR_AT(k) (NIST_SEED_BYTES + MLKEM_PRIVATE_STATE_BYTES(k))

/* TypeScript allocates and reads all of these by the facts in ops/nist.mjs. */
#define LAYOUTS_AGREE(k, BYTES)                                                     \
    (NIST_SCALAR_BYTES(k) == (BYTES) && NIST_POINT_BYTES(k) == 1 + 2 * (BYTES) &&   \
     NIST_PUBLIC_KEY_BYTES(k) == MLKEM_PUBLIC_KEY_BYTES(k) + NIST_POINT_BYTES(k) && \
     NIST_CIPHERTEXT_BYTES(k) == MLKEM_CIPHERTEXT_BYTES(k) + NIST_POINT_BYTES(k) && \
     NIST_RANDOMNESS_BYTES(k) == MLKEM_MESSAGE_BYTES + CANDIDATE_BYTES(k) &&        \
     NIST_POINT_AT(k) == MLKEM_PUBLIC_STATE_BYTES(k) &&                             \
     NIST_PUBLIC_STATE_BYTES(k) == NIST_POINT_AT(k) + NIST_POINT_BYTES(k) &&        \
     NIST_PRIVATE_STATE_BYTES(k) == SCALAR_AT(k) + NIST_SCALAR_BYTES(k))
_Static_assert(LAYOUTS_AGREE(3, P256_BYTES) && LAYOUTS_AGREE(4, P384_BYTES), "the layouts above");
_Static_assert(NIST_MLKEM_KEY_AT == MLKEM_PUBLIC_KEY_AT && NIST_SEED_AT == 0, "what is exported");
_Static_assert(NIST_SECRET_BYTES == 32, "the combiner is SHA3-256");

enum { ROOM = TRANSCRIPT_BYTES(P384_BYTES, NIST_POINT_BYTES(4), LABEL_BYTES(4)) };

static transcript transcript_for(size_t k, uint8_t room[ROOM]) {
    return transcript_in(room, NIST_SCALAR_BYTES(k), NIST_POINT_BYTES(k));
}

int32_t rk_nist_generate(uint32_t k, uint8_t *public_state, uint8_t *private_state,
                         const uint8_t *given_seed, rk_cpu cpu) {
    _Static_assert(CANDIDATE_BYTES(3) >= CANDIDATE_BYTES(4), "P-256 takes the more bytes");
    uint8_t seed[NIST_SEED_BYTES], expanded[MLKEM_SEED_BYTES + CANDIDATE_BYTES(3)];
    uint8_t scalar[P384_BYTES];
    rk_copy(seed, given_seed, sizeof seed);
    shake256(expanded, MLKEM_SEED_BYTES + CANDIDATE_BYTES(k), seed, sizeof seed, cpu);
    if (!ON_CURVE(k, choose_scalar, scalar, expanded + MLKEM_SEED_BYTES, NIST_CANDIDATES(k)))
        return NIST_NO_SCALAR;
    rk_copy(private_state + NIST_SEED_AT, seed, sizeof seed);
    mlkem_generate(k, public_state, private_state + NIST_SEED_BYTES, expanded, cpu);
    rk_copy(private_state + SCALAR_AT(k), scalar, NIST_SCALAR_BYTES(k));
    ON_CURVE(k, public, public_state + NIST_POINT_AT(k), scalar);
    return NIST_OK;
}

int32_t rk_nist_import_public(uint32_t k, uint8_t *public_state, const uint8_t *public_key,
                              rk_cpu cpu) {
    uint8_t point[NIST_POINT_BYTES(4)];
    rk_copy(point, public_key + MLKEM_PUBLIC_KEY_BYTES(k), NIST_POINT_BYTES(k));
    if (!mlkem_import_public(k, public_state, public_key, cpu)) return NIST_UNREDUCED_PUBLIC_KEY;
    rk_copy(public_state + NIST_POINT_AT(k), point, NIST_POINT_BYTES(k));
    return ON_CURVE(k, accepts, point) ? NIST_OK : NIST_INVALID_POINT;
}

/* The curve's half of an encapsulation, and the combiner. `room` holds ML-KEM's secret. */
static int32_t finish_encapsulation(size_t k, uint8_t *ciphertext, uint8_t *shared_secret,
                                    uint8_t room[ROOM], const uint8_t *point,
                                    const uint8_t *randomness, rk_cpu cpu) {
    const transcript t = transcript_for(k, room);
    uint8_t scalar[P384_BYTES];
    rk_copy(t.pk_curve, point, NIST_POINT_BYTES(k));
    if (!ON_CURVE(k, choose_scalar, scalar, randomness + MLKEM_MESSAGE_BYTES, NIST_CANDIDATES(k)))
        return NIST_NO_SCALAR;
    if (!ON_CURVE(k, shared, t.ss_curve, scalar, t.pk_curve)) return NIST_INVALID_POINT;
    ON_CURVE(k, public, t.ct_curve, scalar);
    rk_copy(ciphertext + MLKEM_CIPHERTEXT_BYTES(k), t.ct_curve, NIST_POINT_BYTES(k));
    combine(shared_secret, t, LABEL(k), LABEL_BYTES(k), cpu);
    return NIST_OK;
}

int32_t rk_nist_encapsulate(uint32_t k, uint8_t *ciphertext, uint8_t *shared_secret,
                            const uint8_t *public_state, const uint8_t *randomness, rk_cpu cpu) {
    uint8_t room[ROOM];
    mlkem_encapsulate(k, ciphertext, room, public_state, randomness, cpu);
    return finish_encapsulation(k, ciphertext, shared_secret, room, public_state + NIST_POINT_AT(k),
                                randomness, cpu);
}

int32_t rk_nist_encapsulate_to(uint32_t k, uint8_t *ciphertext, uint8_t *shared_secret,
                               const uint8_t *public_key, const uint8_t *randomness,
                               uint8_t *public_state, rk_cpu cpu) {
    uint8_t room[ROOM];
    if (!mlkem_encapsulate_to(k, ciphertext, room, public_state, public_key, randomness, cpu))
        return NIST_UNREDUCED_PUBLIC_KEY;
    return finish_encapsulation(k, ciphertext, shared_secret, room,
                                public_key + MLKEM_PUBLIC_KEY_BYTES(k), randomness, cpu);
}

int32_t rk_nist_decapsulate(uint32_t k, uint8_t *shared_secret, const uint8_t *public_state,
                            const uint8_t *private_state, const uint8_t *ciphertext, rk_cpu cpu) {
    uint8_t room[ROOM];
    const transcript t = transcript_for(k, room);
    rk_copy(t.ct_curve, ciphertext + MLKEM_CIPHERTEXT_BYTES(k), NIST_POINT_BYTES(k));
    rk_copy(t.pk_curve, public_state + NIST_POINT_AT(k), NIST_POINT_BYTES(k));
    if (!ON_CURVE(k, shared, t.ss_curve, private_state + SCALAR_AT(k), t.ct_curve))
        return NIST_INVALID_POINT;
    mlkem_decapsulate(k, t.ss_m, public_state, private_state + NIST_SEED_BYTES, ciphertext, cpu);
    combine(shared_secret, t, LABEL(k), LABEL_BYTES(k), cpu);
    return NIST_OK;
}
