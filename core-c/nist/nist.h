/* Diffie-Hellman on P-256 and P-384 (SP 800-186), in constant time. Scalars and coordinates are
 * big-endian, and a point is uncompressed: 4, then x, then y (SEC 1, section 2.3.3).
 *
 *   choose_scalar  Takes the first of `count` candidates that is in [1, n). False if none is.
 *   accepts        Whether a point is uncompressed, has coordinates below p, and is on the curve.
 *                  That is full validation: n is prime, and infinity has no such encoding.
 *   public         scalar * G, for a scalar in [1, n).
 *   shared         The x of scalar * point, likewise. False unless it accepts the point.
 *
 * A point is read more than once, so pass a copy that no other thread can change. */
#ifndef RK_NIST_H
#define RK_NIST_H

#include "../base.h"

enum { P256_BYTES = 32, P384_BYTES = 48 };

#define NIST_DECLARE(curve, BYTES)                                                              \
    bool curve##_choose_scalar(uint8_t scalar[BYTES], const uint8_t *candidates, size_t count); \
    bool curve##_accepts(const uint8_t encoded[1 + 2 * BYTES]);                                 \
    void curve##_public(uint8_t encoded[1 + 2 * BYTES], const uint8_t scalar[BYTES]);           \
    bool curve##_shared(uint8_t x[BYTES], const uint8_t scalar[BYTES],                          \
                        const uint8_t encoded[1 + 2 * BYTES]);

NIST_DECLARE(p256, P256_BYTES)
NIST_DECLARE(p384, P384_BYTES)

#endif
