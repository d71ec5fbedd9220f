/* X25519 (RFC 7748) in constant time. Scalars are clamped here. Each input is read once. */
#ifndef RK_X25519_H
#define RK_X25519_H

#include "../cpu_features.h"

/* X25519(scalar, 9). */
void x25519_public(uint8_t out[32], const uint8_t scalar[32], rk_cpu cpu);

/* X25519(scalar, point). False if that is zero, which it is exactly when the point has low order.
 */
bool x25519_shared(uint8_t out[32], const uint8_t scalar[32], const uint8_t point[32], rk_cpu cpu);

/* Whether x25519_shared would refuse this point, at a small part of its cost. */
bool x25519_has_low_order(const uint8_t point[32]);

enum { X25519_TABLE_BYTES = 4704 };

/* Prepares a public point for many uses. False if it is on the twist, and so has no table. */
bool x25519_tabulate(uint8_t table[X25519_TABLE_BYTES], const uint8_t point[32]);

/* x25519_public and x25519_shared of one scalar, in less time than two separate calls. `table` is
 * the point's, or null. Both results are zero if the point has low order. */
bool x25519_public_and_shared(uint8_t own[32], uint8_t shared[32], const uint8_t scalar[32],
                              const uint8_t point[32], const uint8_t *table, rk_cpu cpu);

/* For `knownAnswers` in ops/xwing.mjs. */
bool x25519_gives_known_answer(rk_cpu cpu);

#endif
