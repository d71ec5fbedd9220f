/* Polynomials of ML-KEM: 256 signed coefficients modulo q = 3329, reduced only where they must be.
 * test/bounds/mlkem.c proves the ranges.
 *
 * A target without vector registers takes the inner loops from scalar_*.h, where emulated lanes
 * would be slow and long. Keys of the two forms are equal modulo q, and interchangeable. */
#ifndef RK_MLKEM_POLY_H
#define RK_MLKEM_POLY_H

#define VEC_PREFER_SCALAR
#include "../arith/barrett16.h"
#include "../vec/hold.h"
#include "mlkem_facts.h"
#include "tables.h"

enum { MLKEM_N = 256, MLKEM_Q = 3329 };

/* The factor R, which a sum of products divides by and the next step restores. */
#if defined(VEC_SCALAR)
enum { MLKEM_R = MLKEM_Q - (1ll << 32) % MLKEM_Q }; /* Plantard's */
#elif defined(VEC_REGISTERS) || defined(RK_INTERVAL)
enum { MLKEM_R = (1 << 16) % MLKEM_Q }; /* Montgomery's */
#else
#error "include this file before vec.h, so that every file agrees on the form"
#endif

/* A polynomial passes through up to three forms, all in the same memory. A function that changes
 * the form overwrites its argument, and returns the same address under the new type.
 *
 *     mlkem_hash_output --sample_noise--> mlkem_poly --ntt--> mlkem_spectrum
 *     mlkem_hash_output --sample_uniform--------------------> mlkem_spectrum */

/* Bytes from PRF or XOF, with room for the polynomial that is sampled from them. */
typedef struct {
    coef16 words[MLKEM_N];
} mlkem_hash_output;

/* An element of R_q: the coefficients. */
typedef struct {
    coef16 c[MLKEM_N];
} mlkem_poly;

/* An element of T_q, in the standard's order. Its name ends in _hat. */
typedef struct {
    coef16 c[MLKEM_N];
} mlkem_spectrum;

/* A spectrum as keys carry it, after ByteEncode_12. */
typedef struct {
    uint8_t bytes[MLKEM_N * 12 / 8];
} mlkem_encoded;

#define FOR_EACH_VECTOR(i) \
    RK_NO_UNROLL           \
    for (size_t i = 0; i < MLKEM_N; i += V16_LANES)
#define MLKEM_TWIDDLE(table, at) \
    ((twiddle16){v16_load_const((table).value + (at)), v16_load_const((table).scaled + (at))})

/* ntt.c */

/* NTT (Algorithm 9), in place.  in: |f| <= q;  out: |f_hat| < 6q */
mlkem_spectrum *mlkem_ntt(mlkem_poly *f);

/* sum += NTT^-1(f_hat) * R (Algorithm 10), overwriting f_hat. It adds at most q.
 * in: |f_hat| < 2^13, or in the scalar form |f_hat| < q/2 */
void mlkem_add_inverse_ntt(mlkem_poly *sum, mlkem_spectrum *f_hat);

/* algebra.c: the linear algebra of K-PKE. Noise has |e| <= 3, a_hat is in [0, q), and t_hat is
 * there too or reduced. Entry (i, j) of the matrix is a_hat[i * k + j]. */

/* t_hat = a_hat NTT(s) + NTT(e) (Algorithm 13, lines 16 to 18), overwriting s and e. Returns s_hat,
 * reduced: |s_hat| < 2q/3. */
mlkem_spectrum *mlkem_public_vector(size_t k, mlkem_spectrum *t_hat, const mlkem_spectrum *a_hat,
                                    mlkem_poly *s, mlkem_poly *e);

/* uv[0..k) += A^T y and uv[k] += t^T y (Algorithm 14, lines 18 to 21), overwriting y.
 * in: |uv| <= q */
void mlkem_mask(size_t k, mlkem_poly *uv, const mlkem_spectrum *a_hat, const mlkem_spectrum *t_hat,
                mlkem_poly *y);

/* uv[k] -= s^T u (Algorithm 15, line 6), overwriting u = uv[0..k).
 * in: uv in [0, q), s_hat reduced */
void mlkem_unmask(size_t k, mlkem_poly *uv, const mlkem_spectrum *s_hat);

/* in: any f_hat;  out: |f_hat| < 2q/3 */
void mlkem_reduce(mlkem_spectrum *f_hat);

/* pack.c: ByteEncode and ByteDecode (Algorithms 5 and 6), with Compress and Decompress. They work
 * in whole vectors, so all but mlkem_encode need MLKEM_PACK_SLACK bytes after the packed form. */
enum { MLKEM_PACK_SLACK = 16 };

RK_INLINE size_t mlkem_packed_bytes(size_t d) { return MLKEM_N / 8 * d; }

/* Writes nothing outside `encoded`.  in: any f_hat */
void mlkem_encode(mlkem_encoded *encoded, const mlkem_spectrum *f_hat);

/* Returns zero if every coefficient is below q, in constant time. */
uint64_t mlkem_decode(mlkem_spectrum *f_hat, const mlkem_encoded *encoded);

/* d = 1, 4, 5, 10 or 11.  in: any f */
void mlkem_compress(uint8_t *bytes, const mlkem_poly *f, size_t d);

/* out: f in [0, q) */
void mlkem_decompress(mlkem_poly *f, const uint8_t *bytes, size_t d);

/* sample.c */

/* SampleNTT (Algorithm 7), in place, from the output of queue_XOF(rho, j, i). On the rare occasion
 * that those bytes are too few, it computes more.  out: in [0, q) */
mlkem_spectrum *mlkem_sample_uniform(mlkem_hash_output *xof, const uint8_t rho[32], size_t j,
                                     size_t i);

/* SamplePolyCBD (Algorithm 8), in place, from `count` outputs of queue_PRF, for eta = 2 or 3.
 * out: |f| <= eta */
mlkem_poly *mlkem_sample_noise(mlkem_hash_output *prf, size_t count, size_t eta);

#endif
