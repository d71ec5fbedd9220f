/* ML-KEM (FIPS 203). Each operation lists all its hashing as jobs, runs them across Keccak's lanes,
 * and then does the algebra. */
#include "mlkem.h"

#include "../ct.h"
#include "../sym/keccak_lanes.h"
#include "poly.h"

enum { MAX_CIPHERTEXT_BYTES = MLKEM_CIPHERTEXT_BYTES(MLKEM_MAX_K) };

RK_INLINE size_t eta1(size_t k) { return k == 2 ? 3 : 2; }
RK_INLINE size_t du(size_t k) { return k == 4 ? 11 : 10; }
RK_INLINE size_t dv(size_t k) { return k == 4 ? 5 : 4; }

/* The parts of a public state. A[i][j] is a[i * k + j]. */
typedef struct {
    uint8_t *ek, *rho, *hash;
    mlkem_poly *t, *a;
} public_parts;

RK_INLINE public_parts parts_of(size_t k, const uint8_t *public_state) {
    uint8_t *ek = (uint8_t *)public_state, *rho = ek + 384 * k;
    mlkem_poly *t = (mlkem_poly *)(rho + 64);
    return (public_parts){ek, rho, rho + 32, t, t + k};
}

typedef struct {
    keccak_job jobs[KECCAK_MAX_JOBS];
    size_t count;
} job_list;
_Static_assert(2 + MLKEM_MAX_K * MLKEM_MAX_K + 2 * MLKEM_MAX_K + 1 <= KECCAK_MAX_JOBS,
               "H, G, A and noise");

/* Returns the job's bit, for the `after` of those that read its output. */
RK_INLINE uint32_t add_job(job_list *list, void *out, size_t out_bytes, const uint8_t *in,
                           size_t in_bytes, uint8_t rate, size_t tail, uint32_t after) {
    list->jobs[list->count] =
        (keccak_job){in, out, (uint16_t)in_bytes, (uint16_t)out_bytes, rate, (uint32_t)tail, after};
    return 1u << list->count++;
}

static void add_matrix_jobs(job_list *list, size_t k, public_parts key) {
    for (size_t i = 0; i < k; i++) {
        RK_NO_UNROLL
        for (size_t j = 0; j < k; j++) {
            add_job(list, &key.a[i * k + j], MLKEM_UNIFORM_BYTES, key.rho, 32, SHAKE128_RATE,
                    j | i << 8 | SHAKE_SUFFIX << 16, 0);
        }
    }
}

static void sample_matrix(size_t k, public_parts key) {
    for (size_t i = 0; i < k; i++) {
        for (size_t j = 0; j < k; j++) mlkem_sample_uniform(&key.a[i * k + j], key.rho, i, j);
    }
}

/* PRF(seed, n) into noise[n]. The first `wide` take eta1 and the others eta2 = 2. */
static void add_noise_jobs(job_list *list, size_t k, mlkem_poly *noise, size_t count, size_t wide,
                           const uint8_t seed[32], uint32_t after) {
    RK_NO_UNROLL
    for (size_t n = 0; n < count; n++) {
        add_job(list, &noise[n], 64 * (n < wide ? eta1(k) : 2), seed, 32, SHAKE256_RATE,
                n | SHAKE_SUFFIX << 8, after);
    }
}

/* Algorithms 13 and 16. */
void mlkem_generate(size_t k, uint8_t *public_state, uint8_t *private_state,
                    const uint8_t seed[64]) {
    const public_parts key = parts_of(k, public_state);
    uint8_t d_and_k[33], rho_and_sigma[64];
    rk_copy(private_state, seed, 64);
    rk_copy(d_and_k, private_state, 32);
    d_and_k[32] = (uint8_t)k;
    sha3_512(rho_and_sigma, d_and_k, sizeof d_and_k);
    ct_declassify(PUBLIC_MATRIX_SEED, rho_and_sigma, 32);
    rk_copy(key.rho, rho_and_sigma, 32);

    mlkem_poly s_and_e[2 * MLKEM_MAX_K] RK_ALIGNED;
    job_list list;
    list.count = 0;
    add_matrix_jobs(&list, k, key);
    add_noise_jobs(&list, k, s_and_e, 2 * k, 2 * k, rho_and_sigma + 32, 0);
    keccak_run(list.jobs, list.count);
    sample_matrix(k, key);
    for (size_t n = 0; n < 2 * k; n++) mlkem_sample_noise(&s_and_e[n], eta1(k));

    mlkem_public_vector(k, key.t, key.a, s_and_e, s_and_e + k);
    rk_copy(private_state + 64, s_and_e, k * sizeof(mlkem_poly));
    for (size_t i = 0; i < k; i++) mlkem_encode(key.ek + 384 * i, &key.t[i]);
    rk_copy(key.rho, rho_and_sigma, 32); /* again: encoding runs over its start */
    sha3_256(key.hash, key.ek, MLKEM_PUBLIC_KEY_BYTES(k));
}

/* Copies and decodes ek. False if it fails the modulus check. */
static bool read_public_key(size_t k, public_parts key, const uint8_t *ek) {
    uint64_t unreduced = 0;
    rk_copy(key.ek, ek, MLKEM_PUBLIC_KEY_BYTES(k));
    for (size_t i = 0; i < k; i++) unreduced |= mlkem_decode(&key.t[i], key.ek + 384 * i);
    return unreduced == 0;
}

static uint32_t add_key_hash_job(job_list *list, size_t k, public_parts key, uint8_t hash[32]) {
    return add_job(list, hash, 32, key.ek, MLKEM_PUBLIC_KEY_BYTES(k), SHA3_256_RATE, SHA3_SUFFIX,
                   0);
}

bool mlkem_import_public(size_t k, uint8_t *public_state, const uint8_t *ek) {
    const public_parts key = parts_of(k, public_state);
    if (!read_public_key(k, key, ek)) return false;
    job_list list;
    list.count = 0;
    add_key_hash_job(&list, k, key, key.hash);
    add_matrix_jobs(&list, k, key);
    keccak_run(list.jobs, list.count);
    sample_matrix(k, key);
    return true;
}

/* The working values of one encryption. */
typedef struct {
    mlkem_poly noise[2 * MLKEM_MAX_K + 1]; /* y, then e1 and e2, which become u and v */
    uint8_t m_and_hash[64], secret_and_r[64];
    uint8_t ciphertext[MAX_CIPHERTEXT_BYTES + MLKEM_PACK_SLACK];
} RK_ALIGNED encryption;

/* (K, r) = G(m || H(ek)), and the noise from r. */
static void add_encryption_jobs(job_list *list, size_t k, encryption *e, uint32_t after) {
    uint32_t g =
        add_job(list, e->secret_and_r, 64, e->m_and_hash, 64, SHA3_512_RATE, SHA3_SUFFIX, after);
    add_noise_jobs(list, k, e->noise, 2 * k + 1, k, e->secret_and_r + 32, g);
}

/* Algorithm 14, once its jobs have run. */
RK_NOINLINE static void encrypt(size_t k, encryption *e, const uint8_t *public_state) {
    const public_parts key = parts_of(k, public_state);
    mlkem_poly *y = e->noise, *u = y + k, *v = u + k, mu RK_ALIGNED;
    for (size_t n = 0; n <= 2 * k; n++) mlkem_sample_noise(&e->noise[n], n < k ? eta1(k) : 2);
    mlkem_decompress(&mu, e->m_and_hash, 1);
    FOR_EACH_VECTOR(i) v16_store(v->c + i, v16_add(v16_load(v->c + i), v16_load(mu.c + i)));
    mlkem_mask(k, u, key.a, key.t, y);
    for (size_t i = 0; i <= k; i++)
        mlkem_compress(e->ciphertext + 32 * du(k) * i, &u[i], i < k ? du(k) : dv(k));
}

/* Algorithm 17. With `expand`, the state holds only ek and t so far, and this completes it. */
RK_NOINLINE static void encapsulate(size_t k, uint8_t *ciphertext, uint8_t secret[32],
                                    const uint8_t *public_state, const uint8_t m[32], bool expand) {
    const public_parts key = parts_of(k, public_state);
    encryption e;
    job_list list;
    list.count = 0;
    rk_copy(e.m_and_hash, m, 32);
    if (!expand) rk_copy(e.m_and_hash + 32, key.hash, 32);
    add_encryption_jobs(&list, k, &e,
                        expand ? add_key_hash_job(&list, k, key, e.m_and_hash + 32) : 0);
    if (expand) add_matrix_jobs(&list, k, key);
    keccak_run(list.jobs, list.count);
    if (expand) {
        rk_copy(key.hash, e.m_and_hash + 32, 32);
        sample_matrix(k, key);
    }
    encrypt(k, &e, public_state);
    rk_copy(ciphertext, e.ciphertext, MLKEM_CIPHERTEXT_BYTES(k));
    rk_copy(secret, e.secret_and_r, 32);
}

void mlkem_encapsulate(size_t k, uint8_t *ciphertext, uint8_t secret[32],
                       const uint8_t *public_state, const uint8_t m[32]) {
    encapsulate(k, ciphertext, secret, public_state, m, false);
}

bool mlkem_encapsulate_to(size_t k, uint8_t *ciphertext, uint8_t secret[32], uint8_t *public_state,
                          const uint8_t *ek, const uint8_t m[32]) {
    if (!read_public_key(k, parts_of(k, public_state), ek)) return false;
    encapsulate(k, ciphertext, secret, public_state, m, true);
    return true;
}

/* Algorithms 15 and 18. */
void mlkem_decapsulate(size_t k, uint8_t secret[32], const uint8_t *public_state,
                       const uint8_t *private_state, const uint8_t *ciphertext) {
    const size_t length = MLKEM_CIPHERTEXT_BYTES(k);
    uint8_t z_and_c[32 + MAX_CIPHERTEXT_BYTES + MLKEM_PACK_SLACK] RK_ALIGNED, *c = z_and_c + 32;
    rk_copy(z_and_c, private_state + 32, 32);
    rk_copy(c, ciphertext, length);

    encryption e;
    mlkem_poly *u = e.noise;
    for (size_t i = 0; i <= k; i++)
        mlkem_decompress(&u[i], c + 32 * du(k) * i, i < k ? du(k) : dv(k));
    mlkem_unmask(k, u, (const mlkem_poly *)(private_state + 64));
    mlkem_compress(e.m_and_hash, &u[k], 1);
    rk_copy(e.m_and_hash + 32, parts_of(k, public_state).hash, 32);

    uint8_t rejection[32];
    job_list list;
    list.count = 0;
    add_job(&list, rejection, 32, z_and_c, 32 + length, SHAKE256_RATE, SHAKE_SUFFIX, 0);
    add_encryption_jobs(&list, k, &e, 0);
    keccak_run(list.jobs, list.count);
    encrypt(k, &e, public_state);

    ct_move(e.secret_and_r, rejection, 32, ct_mask_differ(c, e.ciphertext, length));
    rk_copy(secret, e.secret_and_r, 32);
}
