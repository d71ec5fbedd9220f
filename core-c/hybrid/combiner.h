/* The combiner of every hybrid here (draft-irtf-cfrg-concrete-hybrid-kems). The shared secret is
 *
 *   SHA3-256(ML-KEM's secret || the curve's secret || the ciphertext's point || the key's point ||
 *            label)
 *
 * Leaving ML-KEM's ciphertext out rests on a property of ML-KEM: it is not safe with any KEM. */
#ifndef RK_HYBRID_COMBINER_H
#define RK_HYBRID_COMBINER_H

#include "../sym/keccak.h"
#include "mlkem_facts.h"

/* The size of the combiner's input, for a curve whose secrets and points have these sizes. */
#define TRANSCRIPT_BYTES(secret, point, label) \
    (MLKEM_SECRET_BYTES + (secret) + 2 * (point) + (label))

/* The parts of what is hashed. Points are copied here first, so the bytes hashed are the bytes
 * used.
 */
typedef struct {
    uint8_t *ss_m, *ss_curve, *ct_curve, *pk_curve, *label;
} transcript;

RK_INLINE transcript transcript_in(uint8_t *room, size_t secret_bytes, size_t point_bytes) {
    transcript t;
    t.ss_m = room;
    t.ss_curve = t.ss_m + MLKEM_SECRET_BYTES;
    t.ct_curve = t.ss_curve + secret_bytes;
    t.pk_curve = t.ct_curve + point_bytes;
    t.label = t.pk_curve + point_bytes;
    return t;
}

RK_INLINE void combine(uint8_t shared_secret[32], transcript t, const char *label,
                       size_t label_bytes, rk_cpu cpu) {
    rk_copy(t.label, label, label_bytes);
    sha3_256(shared_secret, t.ss_m, (size_t)(t.label - t.ss_m) + label_bytes, cpu);
}

#endif
