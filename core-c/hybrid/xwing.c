/* X-Wing, also called MLKEM768-X25519 (draft-connolly-cfrg-xwing-kem-10), under the draft's names.
 * A low-order X25519 point is refused, in a key and in a ciphertext. */
#include "../mlkem/mlkem.h"
#include "../sym/keccak.h"
#include "../x25519/x25519.h"
#include "xwing_ops.h"

/* Statuses, as ts/kem/xwing.ts explains them. */
enum { OK, UNREDUCED_PUBLIC_KEY, LOW_ORDER };

enum { K = 3, PK_M_BYTES = MLKEM_PUBLIC_KEY_BYTES(K), CT_M_BYTES = MLKEM_CIPHERTEXT_BYTES(K) };

typedef struct {
    uint8_t mlkem[MLKEM_PUBLIC_STATE_BYTES(K)], pk_x[32];
} public_parts;

typedef struct {
    uint8_t seed[32], sk_x[32], mlkem[MLKEM_PRIVATE_STATE_BYTES(K)];
} private_parts;

_Static_assert(sizeof(public_parts) == 7392 && sizeof(private_parts) == 1664, "see ops/xwing.mjs");

/* What the combiner hashes. Points are copied here first, so the bytes hashed are the bytes used.
 */
typedef struct {
    uint8_t ss_m[32], ss_x[32], ct_x[32], pk_x[32], label[6];
} transcript;

static int32_t combine(uint8_t shared_secret[32], transcript *t) {
    rk_copy(t->label, "\\.//^\\", sizeof t->label);
    sha3_256(shared_secret, (const uint8_t *)t, sizeof *t);
    return OK;
}

int32_t rk_xwing_generate(uint8_t *public_state, uint8_t *private_state, const uint8_t *seed) {
    public_parts *pk = (public_parts *)public_state;
    private_parts *sk = (private_parts *)private_state;
    uint8_t expanded[96];
    rk_copy(sk->seed, seed, 32);
    shake256(expanded, sizeof expanded, sk->seed, 32);
    mlkem_generate(K, pk->mlkem, sk->mlkem, expanded);
    rk_copy(sk->sk_x, expanded + 64, 32);
    x25519_public(pk->pk_x, expanded + 64);
    return OK;
}

int32_t rk_xwing_import_public(uint8_t *public_state, const uint8_t *public_key) {
    public_parts *pk = (public_parts *)public_state;
    if (!mlkem_import_public(K, pk->mlkem, public_key)) return UNREDUCED_PUBLIC_KEY;
    rk_copy(pk->pk_x, public_key + PK_M_BYTES, 32);
    return x25519_has_low_order(pk->pk_x) ? LOW_ORDER : OK;
}

/* The X25519 half of an encapsulation, and the combiner. t holds ss_m. */
static int32_t finish_encapsulation(uint8_t *ciphertext, uint8_t *shared_secret, transcript *t,
                                    const uint8_t pk_x[32], const uint8_t ek_x[32]) {
    rk_copy(t->pk_x, pk_x, 32);
    if (!x25519_shared(t->ss_x, ek_x, t->pk_x)) return LOW_ORDER;
    x25519_public(t->ct_x, ek_x);
    rk_copy(ciphertext + CT_M_BYTES, t->ct_x, 32);
    return combine(shared_secret, t);
}

int32_t rk_xwing_encapsulate(uint8_t *ciphertext, uint8_t *shared_secret,
                             const uint8_t *public_state, const uint8_t *randomness) {
    const public_parts *pk = (const public_parts *)public_state;
    transcript t;
    mlkem_encapsulate(K, ciphertext, t.ss_m, pk->mlkem, randomness);
    return finish_encapsulation(ciphertext, shared_secret, &t, pk->pk_x, randomness + 32);
}

int32_t rk_xwing_encapsulate_to(uint8_t *ciphertext, uint8_t *shared_secret,
                                const uint8_t *public_key, const uint8_t *randomness,
                                uint8_t *public_state) {
    transcript t;
    if (!mlkem_encapsulate_to(K, ciphertext, t.ss_m, public_state, public_key, randomness))
        return UNREDUCED_PUBLIC_KEY;
    return finish_encapsulation(ciphertext, shared_secret, &t, public_key + PK_M_BYTES,
                                randomness + 32);
}

int32_t rk_xwing_decapsulate(uint8_t *shared_secret, const uint8_t *public_state,
                             const uint8_t *private_state, const uint8_t *ciphertext) {
    const public_parts *pk = (const public_parts *)public_state;
    const private_parts *sk = (const private_parts *)private_state;
    transcript t;
    rk_copy(t.ct_x, ciphertext + CT_M_BYTES, 32);
    rk_copy(t.pk_x, pk->pk_x, 32);
    if (!x25519_shared(t.ss_x, sk->sk_x, t.ct_x)) return LOW_ORDER;
    mlkem_decapsulate(K, t.ss_m, pk->mlkem, sk->mlkem, ciphertext);
    return combine(shared_secret, &t);
}
