/* The stream that NTTRU samples from: AES-256-CTR, with a zero nonce and a counter from zero. */
#ifndef RK_NTTRU_STREAM_H
#define RK_NTTRU_STREAM_H

#include "../../cpu_features.h"

/* The length is a multiple of 128, and at least 256. */
void nttru_stream(uint8_t *out, size_t length, const uint8_t seed[32], rk_cpu cpu);

#endif
