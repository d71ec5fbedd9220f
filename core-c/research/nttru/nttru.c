#include "nttru.h"

#include "../../ct.h"
#include "digest.h"
#include "research_ops.h"
#include "stream.h"

/* A private state is the seed, then f_hat packed. */
enum { SEED_BYTES = NTTRU_SEED_BYTES, SECRET_BYTES = RESEARCH_SECRET_BYTES };
_Static_assert(NTTRU_SEED_AT == 0 && NTTRU_PRIVATE_STATE_BYTES == SEED_BYTES + NTTRU_POLY_BYTES,
               "private state");
_Static_assert(NTTRU_PUBLIC_KEY_BYTES == NTTRU_POLY_BYTES, "public key");
_Static_assert(NTTRU_CIPHERTEXT_BYTES == NTTRU_POLY_BYTES, "ciphertext");
_Static_assert(SEED_BYTES == 32 && SECRET_BYTES == 32, "an AES-256 key, and halves of SHA-512");

bool nttru_keys_from_stream(uint8_t public_key[NTTRU_POLY_BYTES], uint8_t f_hat[NTTRU_POLY_BYTES],
                            const uint8_t stream[2 * NTTRU_SAMPLE_BYTES]) {
    nttru_poly f, g;
    coef16 norms[V16_LANES];
    nttru_sample(&f, stream);
    nttru_sample(&g, stream + NTTRU_SAMPLE_BYTES);
    nttru_make_keys(&f, &g, norms);

    uint32_t borrows = 0;
    for (size_t i = 0; i < V16_LANES; i++) borrows |= (uint32_t)norms[i] - 1;
    uint32_t singular = ct_barrier32(borrows) >> 31;
    ct_declassify(PUBLIC_NTTRU_INVERTIBLE, &singular, sizeof singular);
    if (singular) return false;
    nttru_pack(public_key, &g);
    nttru_pack(f_hat, &f);
    return true;
}

RK_NOINLINE static void sample_from_seed(nttru_poly *p, const uint8_t seed[SEED_BYTES],
                                         rk_cpu cpu) {
    uint8_t stream[NTTRU_SAMPLE_BYTES];
    nttru_stream(stream, sizeof stream, seed, cpu);
    nttru_sample(p, stream);
}

/* Encrypts m, which it overwrites, with the randomness that m itself fixes. */
RK_NOINLINE static void seal(uint8_t ciphertext[NTTRU_POLY_BYTES], uint8_t secret[SECRET_BYTES],
                             const uint8_t public_key[NTTRU_POLY_BYTES], nttru_poly *m,
                             rk_cpu cpu) {
    uint8_t message[NTTRU_MESSAGE_BYTES], digest[SECRET_BYTES + SEED_BYTES];
    nttru_poly r, key;
    nttru_pack_message(message, m);
    nttru_digest(digest, message);
    sample_from_seed(&r, digest + SECRET_BYTES, cpu);
    nttru_unpack(&key, public_key);
    nttru_encrypt(&r, m, &key);
    nttru_pack(ciphertext, &r);
    rk_copy(secret, digest, SECRET_BYTES);
}

int32_t rk_nttru_generate(uint8_t *public_key, uint8_t *private_state, const uint8_t *seed,
                          rk_cpu cpu) {
    uint8_t own_seed[SEED_BYTES], stream[2 * NTTRU_SAMPLE_BYTES];
    rk_copy(own_seed, seed, SEED_BYTES);
    nttru_stream(stream, sizeof stream, own_seed, cpu);
    if (!nttru_keys_from_stream(public_key, private_state + SEED_BYTES, stream))
        return NTTRU_FAILED;
    rk_copy(private_state, own_seed, SEED_BYTES);
    return NTTRU_OK;
}

int32_t rk_nttru_encapsulate(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *public_key,
                             const uint8_t *seed, rk_cpu cpu) {
    nttru_poly m;
    sample_from_seed(&m, seed, cpu);
    seal(ciphertext, shared_secret, public_key, &m, cpu);
    return NTTRU_OK;
}

RK_NOINLINE static void decrypt(nttru_poly *m, const uint8_t *ciphertext, const uint8_t *f_hat) {
    nttru_poly f;
    nttru_unpack(m, ciphertext);
    nttru_unpack(&f, f_hat);
    nttru_decrypt(m, &f);
}

/* The candidate secret of a rejected ciphertext would give away the true secret of a related one,
 * so it never leaves the stack. */
int32_t rk_nttru_decapsulate(uint8_t *shared_secret, const uint8_t *public_key,
                             const uint8_t *private_state, const uint8_t *ciphertext, rk_cpu cpu) {
    uint8_t received[NTTRU_POLY_BYTES], expected[NTTRU_POLY_BYTES], candidate[SECRET_BYTES];
    nttru_poly m;
    rk_copy(received, ciphertext, sizeof received);
    decrypt(&m, received, private_state + SEED_BYTES);
    seal(expected, candidate, public_key, &m, cpu);

    uint32_t differs = (uint32_t)ct_mask_differ(received, expected, sizeof received) & 1;
    ct_declassify(PUBLIC_NTTRU_ACCEPTED, &differs, sizeof differs);
    if (differs) return NTTRU_FAILED;
    rk_copy(shared_secret, candidate, SECRET_BYTES);
    return NTTRU_OK;
}
