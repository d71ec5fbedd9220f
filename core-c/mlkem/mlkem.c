/* ML-KEM (FIPS 203), under the standard's names. Each operation queues all its hashing, runs the
 * queue across Keccak's lanes, and then does the algebra. */
#include "mlkem.h"

#include "../ct.h"
#include "hashes.h"
#include "keys.h"

/* The parameters of section 8, Table 2. */
#define ETA1(k) ((k) == 2 ? 3u : 2u)
#define ETA2 2u
#define DU(k) ((k) == 4 ? 11u : 10u)
#define DV(k) ((k) == 4 ? 5u : 4u)

#define CIPHERTEXT_AGREES(k) (MLKEM_CIPHERTEXT_BYTES(k) == MLKEM_N / 8 * (DU(k) * (k) + DV(k)))
_Static_assert(FOR_EVERY_K(CIPHERTEXT_AGREES), "a ciphertext is u and v, compressed");
_Static_assert(2 + MLKEM_MAX_K * MLKEM_MAX_K + 2 * MLKEM_MAX_K + 1 <= KECCAK_MAX_JOBS,
               "a queue holds H, G, the matrix and the noise");

/* A ciphertext of any k, and the bytes past its end that packing may overwrite. */
enum { CIPHERTEXT_ROOM = MLKEM_CIPHERTEXT_BYTES(MLKEM_MAX_K) + MLKEM_PACK_SLACK };

/* Until the matrix is sampled, its memory holds the output of XOF. */
RK_INLINE mlkem_hash_output *unsampled_entry(size_t k, mlkem_public_key key, size_t i, size_t j) {
    return (mlkem_hash_output *)&key.a_hat[i * k + j];
}

/* Algorithm 13, lines 3 to 7, in two steps: before and after the queue runs. */
static void queue_matrix(keccak_queue *queue, size_t k, mlkem_public_key key) {
    for (size_t i = 0; i < k; i++) {
        RK_NO_UNROLL
        for (size_t j = 0; j < k; j++)
            queue_XOF(queue, unsampled_entry(k, key, i, j), key.rho, j, i);
    }
}

static void sample_matrix(size_t k, mlkem_public_key key) {
    for (size_t i = 0; i < k; i++) {
        for (size_t j = 0; j < k; j++)
            mlkem_sample_uniform(unsampled_entry(k, key, i, j), key.rho, j, i);
    }
}

/* ML-KEM.KeyGen_internal and K-PKE.KeyGen (Algorithms 16 and 13). */
void mlkem_generate(size_t k, uint8_t *public_state, uint8_t *private_state,
                    const uint8_t seed[MLKEM_SEED_BYTES], rk_cpu cpu) {
    const mlkem_public_key key = mlkem_public_key_in(k, public_state);
    mlkem_private_key *dk = (mlkem_private_key *)private_state;
    rk_copy(private_state + MLKEM_SEED_AT, seed, MLKEM_SEED_BYTES);

    struct {
        uint8_t d[32], k;
    } g_in;
    struct {
        uint8_t rho[32], sigma[32];
    } g_out;
    rk_copy(g_in.d, dk->d, sizeof g_in.d);
    g_in.k = (uint8_t)k;
    G(&g_out, &g_in, sizeof g_in, cpu);
    ct_declassify(PUBLIC_MATRIX_SEED, g_out.rho, sizeof g_out.rho);
    rk_copy(key.rho, g_out.rho, sizeof g_out.rho);

    mlkem_hash_output noise[2 * MLKEM_MAX_K] RK_ALIGNED;
    keccak_queue queue;
    keccak_queue_init(&queue);
    queue_matrix(&queue, k, key);
    RK_NO_UNROLL
    for (size_t n = 0; n < 2 * k; n++)
        queue_PRF(&queue, &noise[n], ETA1(k), g_out.sigma, n, KECCAK_NO_JOBS);
    keccak_run(&queue, cpu);

    sample_matrix(k, key);
    mlkem_poly *s = mlkem_sample_noise(noise, k, ETA1(k));
    mlkem_poly *e = mlkem_sample_noise(noise + k, k, ETA1(k));
    const mlkem_spectrum *s_hat = mlkem_public_vector(k, key.t_hat, key.a_hat, s, e);
    rk_copy(dk->s_hat, s_hat, k * sizeof *s_hat);
    for (size_t i = 0; i < k; i++) mlkem_encode(&key.ek[i], &key.t_hat[i]);
    H(key.h, key.ek, MLKEM_PUBLIC_KEY_BYTES(k), cpu);
}

/* Copies and decodes ek. False if it fails the modulus check of section 7.2. */
static bool read_public_key(size_t k, mlkem_public_key key, const uint8_t *ek) {
    uint64_t unreduced = 0;
    rk_copy(key.ek, ek, MLKEM_PUBLIC_KEY_BYTES(k));
    for (size_t i = 0; i < k; i++) unreduced |= mlkem_decode(&key.t_hat[i], &key.ek[i]);
    return unreduced == 0;
}

bool mlkem_import_public(size_t k, uint8_t *public_state, const uint8_t *ek, rk_cpu cpu) {
    const mlkem_public_key key = mlkem_public_key_in(k, public_state);
    const bool reduced = read_public_key(k, key, ek);
    keccak_queue queue;
    keccak_queue_init(&queue);
    queue_H(&queue, key.h, key.ek, MLKEM_PUBLIC_KEY_BYTES(k));
    queue_matrix(&queue, k, key);
    keccak_run(&queue, cpu);
    sample_matrix(k, key);
    return reduced;
}

/* The working values of one encryption. */
typedef struct {
    union {
        mlkem_hash_output noise[2 * MLKEM_MAX_K + 1]; /* for y, e1 and e2 */
        mlkem_poly received[MLKEM_MAX_K + 1]; /* u' and v', while a decapsulation decrypts */
    };
    struct {
        uint8_t m[MLKEM_MESSAGE_BYTES], h[32];
    } g_in;
    struct {
        uint8_t K[MLKEM_SECRET_BYTES], r[32];
    } g_out;
    uint8_t c[CIPHERTEXT_ROOM];
} RK_ALIGNED encryption;
_Static_assert(MLKEM_MESSAGE_BYTES == MLKEM_N / 8 && MLKEM_SECRET_BYTES == 32,
               "m is one bit for each coefficient, and K is half of G's output");

/* (K, r) = G(m || h), and then the bytes of the noise from r. `h_job` computes h, if any job does.
 */
static void queue_encryption(keccak_queue *queue, size_t k, encryption *work,
                             keccak_job_set h_job) {
    const keccak_job_set g_job =
        queue_G(queue, &work->g_out, &work->g_in, sizeof work->g_in, h_job);
    RK_NO_UNROLL
    for (size_t n = 0; n < 2 * k + 1; n++)
        queue_PRF(queue, &work->noise[n], n < k ? ETA1(k) : ETA2, work->g_out.r, n, g_job);
}

/* K-PKE.Encrypt (Algorithm 14) from m to c, once the jobs of queue_encryption have run. */
RK_NOINLINE static void encrypt(size_t k, encryption *work, const uint8_t *public_state) {
    const mlkem_public_key key = mlkem_public_key_in(k, public_state);
    mlkem_poly *y = mlkem_sample_noise(work->noise, k, ETA1(k));
    /* u starts as e1, and v, which follows it, as e2. */
    mlkem_poly *u = mlkem_sample_noise(work->noise + k, k + 1, ETA2), *v = u + k;
    mlkem_poly mu RK_ALIGNED;
    mlkem_decompress(&mu, work->g_in.m, 1);
    FOR_EACH_VECTOR(i) v16_store(v->c + i, v16_add(v16_load(v->c + i), v16_load(mu.c + i)));
    mlkem_mask(k, u, key.a_hat, key.t_hat, y);
    for (size_t i = 0; i <= k; i++)
        mlkem_compress(work->c + i * mlkem_packed_bytes(DU(k)), &u[i], i < k ? DU(k) : DV(k));
}

/* K-PKE.Decrypt (Algorithm 15) from c to m. Packing m writes past its end, into h, so fill h
 * afterwards. */
RK_INLINE void decrypt(size_t k, encryption *work, const mlkem_private_key *dk, const uint8_t *c) {
    /* v follows u, and becomes w. */
    mlkem_poly *u = work->received, *w = u + k;
    for (size_t i = 0; i <= k; i++)
        mlkem_decompress(&u[i], c + i * mlkem_packed_bytes(DU(k)), i < k ? DU(k) : DV(k));
    mlkem_unmask(k, u, dk->s_hat);
    mlkem_compress((uint8_t *)&work->g_in, w, 1);
}

/* ML-KEM.Encaps_internal (Algorithm 17). If `expand` is set, the state does not hold h and a_hat
 * yet, and this computes them too. */
RK_NOINLINE static void encapsulate(size_t k, uint8_t *ciphertext, uint8_t *secret,
                                    const uint8_t *public_state, const uint8_t *m, bool expand,
                                    rk_cpu cpu) {
    const mlkem_public_key key = mlkem_public_key_in(k, public_state);
    encryption work;
    keccak_queue queue;
    keccak_queue_init(&queue);
    keccak_job_set h_job = KECCAK_NO_JOBS;
    rk_copy(work.g_in.m, m, sizeof work.g_in.m);
    if (expand)
        h_job = queue_H(&queue, work.g_in.h, key.ek, MLKEM_PUBLIC_KEY_BYTES(k));
    else
        rk_copy(work.g_in.h, key.h, sizeof work.g_in.h);
    queue_encryption(&queue, k, &work, h_job);
    if (expand) queue_matrix(&queue, k, key);
    keccak_run(&queue, cpu);

    if (expand) {
        rk_copy(key.h, work.g_in.h, sizeof work.g_in.h);
        sample_matrix(k, key);
    }
    encrypt(k, &work, public_state);
    rk_copy(ciphertext, work.c, MLKEM_CIPHERTEXT_BYTES(k));
    rk_copy(secret, work.g_out.K, MLKEM_SECRET_BYTES);
}

void mlkem_encapsulate(size_t k, uint8_t *ciphertext, uint8_t secret[MLKEM_SECRET_BYTES],
                       const uint8_t *public_state, const uint8_t m[MLKEM_MESSAGE_BYTES],
                       rk_cpu cpu) {
    encapsulate(k, ciphertext, secret, public_state, m, false, cpu);
}

bool mlkem_encapsulate_to(size_t k, uint8_t *ciphertext, uint8_t secret[MLKEM_SECRET_BYTES],
                          uint8_t *public_state, const uint8_t *ek,
                          const uint8_t m[MLKEM_MESSAGE_BYTES], rk_cpu cpu) {
    if (!read_public_key(k, mlkem_public_key_in(k, public_state), ek)) return false;
    encapsulate(k, ciphertext, secret, public_state, m, true, cpu);
    return true;
}

/* ML-KEM.Decaps_internal (Algorithm 18). */
void mlkem_decapsulate(size_t k, uint8_t secret[MLKEM_SECRET_BYTES], const uint8_t *public_state,
                       const uint8_t *private_state, const uint8_t *ciphertext, rk_cpu cpu) {
    const mlkem_private_key *dk = (const mlkem_private_key *)private_state;
    const size_t c_bytes = MLKEM_CIPHERTEXT_BYTES(k);
    struct {
        uint8_t z[32], c[CIPHERTEXT_ROOM];
    } j_in RK_ALIGNED;
    rk_copy(j_in.z, dk->z, sizeof j_in.z);
    rk_copy(j_in.c, ciphertext, c_bytes);

    encryption work;
    decrypt(k, &work, dk, j_in.c);
    rk_copy(work.g_in.h, mlkem_public_key_in(k, public_state).h, sizeof work.g_in.h);

    uint8_t K_bar[MLKEM_SECRET_BYTES];
    keccak_queue queue;
    keccak_queue_init(&queue);
    queue_J(&queue, K_bar, &j_in, sizeof j_in.z + c_bytes);
    queue_encryption(&queue, k, &work, KECCAK_NO_JOBS);
    keccak_run(&queue, cpu);
    encrypt(k, &work, public_state);

    /* Implicit rejection: a ciphertext that does not encrypt again to itself gives K_bar. */
    ct_move(work.g_out.K, K_bar, sizeof K_bar, ct_mask_differ(j_in.c, work.c, c_bytes));
    rk_copy(secret, work.g_out.K, MLKEM_SECRET_BYTES);
}
