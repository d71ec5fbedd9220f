/* The hash functions of FIPS 203, section 4.1. Each queue_ function adds one job, whose output is
 * there once keccak_run has run the queue. Lengths are multiples of 8. */
#ifndef RK_MLKEM_HASHES_H
#define RK_MLKEM_HASHES_H

#include "../sym/keccak_jobs.h"
#include "poly.h"

/* SamplePolyCBD takes 2 eta bits for each coefficient. */
#define PRF_BYTES(eta) (2 * (eta) * MLKEM_N / 8)

/* Three blocks hold 336 candidates, of which SampleNTT keeps 336 q / 2^12 = 273 on average. */
enum { XOF_BYTES = 3 * SHAKE128_RATE };

/* H and G without a queue, for when there is no other hash to run in parallel. */
RK_INLINE void H(uint8_t out[32], const void *in, size_t length, rk_cpu cpu) {
    sha3_256(out, in, length, cpu);
}
RK_INLINE void G(void *out, const void *in, size_t length, rk_cpu cpu) {
    sha3_512(out, in, length, cpu);
}

/* H(in) = SHA3-256(in) */
RK_INLINE keccak_job_set queue_H(keccak_queue *queue, uint8_t out[32], const void *in,
                                 size_t length) {
    const keccak_job job = {.in = in,
                            .in_bytes = (uint16_t)length,
                            .out = out,
                            .out_bytes = 32,
                            .rate = SHA3_256_RATE,
                            .tail = SHA3_SUFFIX};
    return keccak_enqueue(queue, job);
}

/* G(in) = SHA3-512(in), which is 64 bytes. */
RK_INLINE keccak_job_set queue_G(keccak_queue *queue, void *out, const void *in, size_t length,
                                 keccak_job_set after) {
    const keccak_job job = {.in = in,
                            .in_bytes = (uint16_t)length,
                            .out = out,
                            .out_bytes = 64,
                            .rate = SHA3_512_RATE,
                            .tail = SHA3_SUFFIX,
                            .after = after};
    return keccak_enqueue(queue, job);
}

/* J(in) = SHAKE256(in), to 32 bytes. */
RK_INLINE void queue_J(keccak_queue *queue, uint8_t out[32], const void *in, size_t length) {
    const keccak_job job = {.in = in,
                            .in_bytes = (uint16_t)length,
                            .out = out,
                            .out_bytes = 32,
                            .rate = SHAKE256_RATE,
                            .tail = SHAKE_SUFFIX};
    keccak_enqueue(queue, job);
}

/* PRF_eta(seed, n) = SHAKE256(seed || n), to PRF_BYTES(eta). */
RK_INLINE void queue_PRF(keccak_queue *queue, mlkem_hash_output *out, size_t eta,
                         const uint8_t seed[32], size_t n, keccak_job_set after) {
    const keccak_job job = {.in = seed,
                            .in_bytes = 32,
                            .out = (uint8_t *)out,
                            .out_bytes = (uint16_t)PRF_BYTES(eta),
                            .rate = SHAKE256_RATE,
                            .tail = (uint32_t)n | SHAKE_SUFFIX << 8,
                            .after = after};
    keccak_enqueue(queue, job);
}

/* What XOF absorbs after rho. */
RK_INLINE uint32_t xof_tail(size_t j, size_t i) {
    return (uint32_t)(j | i << 8 | SHAKE_SUFFIX << 16);
}

/* XOF(rho, j, i) = SHAKE128(rho || j || i), to XOF_BYTES. */
RK_INLINE void queue_XOF(keccak_queue *queue, mlkem_hash_output *out, const uint8_t rho[32],
                         size_t j, size_t i) {
    const keccak_job job = {.in = rho,
                            .in_bytes = 32,
                            .out = (uint8_t *)out,
                            .out_bytes = XOF_BYTES,
                            .rate = SHAKE128_RATE,
                            .tail = xof_tail(j, i)};
    keccak_enqueue(queue, job);
}

#endif
