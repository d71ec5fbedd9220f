/* X-Wing, also called MLKEM768-X25519 (draft-connolly-cfrg-xwing-kem-10), under the draft's names.
 * A low-order X25519 point is refused, in a key and in a ciphertext. */
#include "../mlkem/mlkem.h"
#include "../x25519/x25519.h"
#include "combiner.h"
#include "xwing_ops.h"

enum { K = XWING_MLKEM_K };

/* The formats of the draft. */
typedef struct {
    uint8_t pk_m[MLKEM_PUBLIC_KEY_BYTES(K)], pk_x[32];
} encoded_key;

typedef struct {
    uint8_t ct_m[MLKEM_CIPHERTEXT_BYTES(K)], ct_x[32];
} encoded_ciphertext;

typedef struct {
    uint8_t m[MLKEM_MESSAGE_BYTES], ek_x[32];
} encapsulation_seed;

/* The two states of a key. */
typedef struct {
    uint8_t mlkem[MLKEM_PUBLIC_STATE_BYTES(K)], pk_x[32];
} public_parts;

typedef struct {
    uint8_t seed[XWING_SEED_BYTES], sk_x[32], mlkem[MLKEM_PRIVATE_STATE_BYTES(K)];
} private_parts;

/* TypeScript allocates and reads all of these by the facts in ops/xwing.mjs. */
_Static_assert(sizeof(encoded_key) == XWING_PUBLIC_KEY_BYTES, "public key");
_Static_assert(sizeof(encoded_ciphertext) == XWING_CIPHERTEXT_BYTES, "ciphertext");
_Static_assert(sizeof(encapsulation_seed) == XWING_RANDOMNESS_BYTES, "randomness");
_Static_assert(sizeof(public_parts) == XWING_PUBLIC_STATE_BYTES, "public state");
_Static_assert(sizeof(private_parts) == XWING_PRIVATE_STATE_BYTES, "private state");
_Static_assert(offsetof(public_parts, mlkem) + MLKEM_PUBLIC_KEY_AT == XWING_PK_M_AT, "pk_m");
_Static_assert(offsetof(public_parts, pk_x) == XWING_PK_X_AT, "pk_x");
_Static_assert(offsetof(encoded_key, pk_x) + XWING_POINT_BYTES == XWING_PUBLIC_KEY_BYTES, "point");
_Static_assert(offsetof(private_parts, seed) == XWING_SEED_AT, "seed");
_Static_assert(X25519_TABLE_BYTES == XWING_TABLE_BYTES, "table");
_Static_assert(XWING_SECRET_BYTES == 32, "the combiner is SHA3-256");

#define LABEL "\\.//^\\"
enum { LABEL_BYTES = sizeof LABEL - 1, ROOM = TRANSCRIPT_BYTES(32, 32, LABEL_BYTES) };

int32_t rk_xwing_generate(uint8_t *public_state, uint8_t *private_state, const uint8_t *seed,
                          rk_cpu cpu) {
    public_parts *pk = (public_parts *)public_state;
    private_parts *sk = (private_parts *)private_state;
    struct {
        uint8_t mlkem_seed[MLKEM_SEED_BYTES], sk_x[32];
    } expanded;
    rk_copy(sk->seed, seed, sizeof sk->seed);
    shake256((uint8_t *)&expanded, sizeof expanded, sk->seed, sizeof sk->seed, cpu);
    mlkem_generate(K, pk->mlkem, sk->mlkem, expanded.mlkem_seed, cpu);
    rk_copy(sk->sk_x, expanded.sk_x, 32);
    x25519_public(pk->pk_x, expanded.sk_x, cpu);
    return XWING_OK;
}

int32_t rk_xwing_import_public(uint8_t *public_state, const uint8_t *public_key, rk_cpu cpu) {
    public_parts *pk = (public_parts *)public_state;
    const encoded_key *key = (const encoded_key *)public_key;
    if (!mlkem_import_public(K, pk->mlkem, key->pk_m, cpu)) return XWING_UNREDUCED_PUBLIC_KEY;
    rk_copy(pk->pk_x, key->pk_x, 32);
    return x25519_has_low_order(pk->pk_x) ? XWING_LOW_ORDER : XWING_OK;
}

int32_t rk_xwing_tabulate(uint8_t *table, const uint8_t *public_state) {
    const public_parts *pk = (const public_parts *)public_state;
    return x25519_tabulate(table, pk->pk_x) ? XWING_OK : XWING_ON_TWIST;
}

/* The X25519 half of an encapsulation, and the combiner. `room` holds ss_m. `table` is that of
 * pk_x, or null. */
static int32_t finish_encapsulation(encoded_ciphertext *ct, uint8_t *shared_secret,
                                    uint8_t room[ROOM], const uint8_t pk_x[32],
                                    const uint8_t *table, const uint8_t ek_x[32], rk_cpu cpu) {
    const transcript t = transcript_in(room, 32, 32);
    rk_copy(t.pk_curve, pk_x, 32);
    if (!x25519_public_and_shared(t.ct_curve, t.ss_curve, ek_x, t.pk_curve, table, cpu))
        return XWING_LOW_ORDER;
    rk_copy(ct->ct_x, t.ct_curve, 32);
    combine(shared_secret, t, LABEL, LABEL_BYTES, cpu);
    return XWING_OK;
}

int32_t rk_xwing_encapsulate(uint32_t has_table, uint8_t *ciphertext, uint8_t *shared_secret,
                             const uint8_t *public_state, const uint8_t *table,
                             const uint8_t *randomness, rk_cpu cpu) {
    const public_parts *pk = (const public_parts *)public_state;
    const encapsulation_seed *eseed = (const encapsulation_seed *)randomness;
    encoded_ciphertext *ct = (encoded_ciphertext *)ciphertext;
    uint8_t room[ROOM];
    mlkem_encapsulate(K, ct->ct_m, room, pk->mlkem, eseed->m, cpu);
    return finish_encapsulation(ct, shared_secret, room, pk->pk_x, has_table ? table : NULL,
                                eseed->ek_x, cpu);
}

int32_t rk_xwing_encapsulate_to(uint8_t *ciphertext, uint8_t *shared_secret,
                                const uint8_t *public_key, const uint8_t *randomness,
                                uint8_t *public_state, rk_cpu cpu) {
    const encoded_key *key = (const encoded_key *)public_key;
    const encapsulation_seed *eseed = (const encapsulation_seed *)randomness;
    encoded_ciphertext *ct = (encoded_ciphertext *)ciphertext;
    uint8_t room[ROOM];
    if (!mlkem_encapsulate_to(K, ct->ct_m, room, public_state, key->pk_m, eseed->m, cpu))
        return XWING_UNREDUCED_PUBLIC_KEY;
    return finish_encapsulation(ct, shared_secret, room, key->pk_x, NULL, eseed->ek_x, cpu);
}

int32_t rk_xwing_decapsulate(uint8_t *shared_secret, const uint8_t *public_state,
                             const uint8_t *private_state, const uint8_t *ciphertext, rk_cpu cpu) {
    const public_parts *pk = (const public_parts *)public_state;
    const private_parts *sk = (const private_parts *)private_state;
    const encoded_ciphertext *ct = (const encoded_ciphertext *)ciphertext;
    uint8_t room[ROOM];
    const transcript t = transcript_in(room, 32, 32);
    rk_copy(t.ct_curve, ct->ct_x, 32);
    rk_copy(t.pk_curve, pk->pk_x, 32);
    if (!x25519_shared(t.ss_curve, sk->sk_x, t.ct_curve, cpu)) return XWING_LOW_ORDER;
    mlkem_decapsulate(K, t.ss_m, pk->mlkem, sk->mlkem, ct->ct_m, cpu);
    combine(shared_secret, t, LABEL, LABEL_BYTES, cpu);
    return XWING_OK;
}
