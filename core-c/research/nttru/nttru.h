/* NTTRU (Lyubashevsky and Seiler, TCHES 2019): the steps behind its operations. */
#ifndef RK_NTTRU_H
#define RK_NTTRU_H

#include "codec.h"

/* Makes the packed keys from the bytes that f and g are sampled from. If f is not invertible,
 * writes nothing and returns false. */
bool nttru_keys_from_stream(uint8_t public_key[NTTRU_POLY_BYTES], uint8_t f_hat[NTTRU_POLY_BYTES],
                            const uint8_t stream[2 * NTTRU_SAMPLE_BYTES]);

#endif
