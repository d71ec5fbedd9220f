/* Polynomials of ML-KEM: 256 signed coefficients modulo q = 3329, reduced only where they must be.
 * Transformed polynomials are in the standard's order. test/bounds/mlkem.c proves the ranges. */
#ifndef RK_KEM_MLKEM_POLY_H
#define RK_KEM_MLKEM_POLY_H

#include "../arith/barrett16.h"
#include "../vec/hold.h"
#include "tables.h"

enum { MLKEM_N = 256, MLKEM_Q = 3329, MLKEM_MAX_K = 4 };
enum { MLKEM_R = 65536 % MLKEM_Q };

typedef struct {
    coef16 c[MLKEM_N];
} mlkem_poly;

#define FOR_EACH_VECTOR(i) \
    RK_NO_UNROLL           \
    for (size_t i = 0; i < MLKEM_N; i += V16_LANES)
#define MLKEM_TWIDDLE(table, at) \
    ((twiddle16){v16_load_const((table).value + (at)), v16_load_const((table).scaled + (at))})

/* ntt.c */

/* Algorithm 9.  in: |f| <= q;  out: |f| < 6q */
void mlkem_ntt(mlkem_poly *f);

/* sum += NTT^-1(f) * R (Algorithm 10), overwriting f.  in: |f| < 2^13;  adds at most q */
void mlkem_add_inverse_ntt(mlkem_poly *sum, mlkem_poly *f);

/* algebra.c: the linear algebra of K-PKE. Noise has |e| <= 3, and A and t are in [0, q).
 * s, y and u are overwritten by their transforms. */

/* t = A s + e (Algorithm 13, lines 16 to 18); e is overwritten. out: s is reduced, |s| < 2q/3 */
void mlkem_public_vector(size_t k, mlkem_poly *t, const mlkem_poly *a, mlkem_poly *s,
                         mlkem_poly *e);

/* uv[0..k) += A^T y and uv[k] += t^T y (Algorithm 14, lines 18 to 21).  in: |uv| <= q */
void mlkem_mask(size_t k, mlkem_poly *uv, const mlkem_poly *a, const mlkem_poly *t, mlkem_poly *y);

/* uv[k] -= s^T u (Algorithm 15, line 6).  in: uv in [0, q), s reduced */
void mlkem_unmask(size_t k, mlkem_poly *uv, const mlkem_poly *s);

/* in: any f;  out: |f| < 2q/3 */
void mlkem_reduce(mlkem_poly *f);

/* pack.c: ByteEncode and ByteDecode, with Compress and Decompress. A packed polynomial is
 * 32d bytes, and these touch up to MLKEM_PACK_SLACK bytes more. */
enum { MLKEM_PACK_SLACK = 16 };

/* d = 12.  in: any f */
void mlkem_encode(uint8_t *bytes, const mlkem_poly *f);

/* d = 12. Returns zero if every coefficient is below q, in constant time. */
uint64_t mlkem_decode(mlkem_poly *f, const uint8_t *bytes);

/* d = 1, 4, 5, 10 or 11.  in: any f */
void mlkem_compress(uint8_t *bytes, const mlkem_poly *f, size_t d);

/* out: f in [0, q) */
void mlkem_decompress(mlkem_poly *f, const uint8_t *bytes, size_t d);

/* sample.c */

enum { MLKEM_UNIFORM_BYTES = 3 * 168 };

/* Algorithm 7, in place: f starts as the first MLKEM_UNIFORM_BYTES of SHAKE128(rho || j || i).
 * On the rare occasion that those are too few, it computes more. */
void mlkem_sample_uniform(mlkem_poly *f, const uint8_t rho[32], size_t i, size_t j);

/* Algorithm 8, in place: f starts as 64 eta bytes of the PRF, for eta = 2 or 3. */
void mlkem_sample_noise(mlkem_poly *f, size_t eta);

#endif
