/* Every value that is computed from secrets and then allowed to steer a branch or an address.
 * The native and the WASM timing checks both read this list. */
#ifndef RK_PUBLIC_VALUES_H
#define RK_PUBLIC_VALUES_H

#define PUBLIC_VALUES(X)                                                                           \
    X(MATRIX_SEED, "rho is the last 32 bytes of the ML-KEM public key")                            \
    X(X25519_LOW_ORDER, "the result is zero for every scalar or for none: the peer's point tells") \
    X(SCALAR_FOUND, "randomness with no scalar in range, a chance of 2^-128, is refused unused")   \
    X(NEWHOPE_SEED, "the seed of the polynomial a is sent in message A")                           \
    X(NTTRU_INVERTIBLE, "a candidate f that is not invertible is discarded and never used")        \
    X(NTTRU_ACCEPTED, "NTTRU rejects a ciphertext with an explicit error")                         \
    X(RING_INVERTIBLE, "the caller is told whether a polynomial has an inverse")                   \
    X(RING_BYTES_VALID, "the caller is told whether bytes are a polynomial of the ring")           \
    X(SAMPLE_KEPT, "which candidates a uniform sample skipped says nothing of those that it kept") \
    X(TAG_ACCEPTED, "the caller is told whether a message is authentic")                           \
    X(INPUT_VALID, "the caller is told whether a key is well formed and consistent")

typedef enum {
#define X(name, reason) PUBLIC_##name,
    PUBLIC_VALUES(X)
#undef X
} public_value;

#endif
