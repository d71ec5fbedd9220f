/* All the arithmetic of NewHope and NTTRU, from the widest values that sampling, a peer's message
 * or a forged key can give. Each result must also carry no leftover factor. */
#include "support.h"

#include "research/newhope/kred1024.h"
#include "research/newhope/ring.h"
#include "research/nttru/ring.h"

#include <stdlib.h>

static void fill(interval *x, size_t count, bound lo, bound hi, uint64_t scale) {
    for (size_t i = 0; i < count; i++) x[i] = (interval){lo, hi, scale};
}

static void check_newhope(bound uniform_limit) {
    enum { N = NEWHOPE_N, Q = NEWHOPE_Q };
    static newhope_poly noise, s, v;
    static newhope_fields fields;
    static interval bits[NEWHOPE_KEY_BITS];
    interval_modulus = Q;

    interval_fill(noise.at, N, -16, 16);
    kred1024_forward(s.at, noise.at);
    interval_expect("private state", s.at, N, INT16_MIN, INT16_MAX, 3);
    interval_fill(fields.at, N, -NEWHOPE_UNIFORM_OFFSET,
                  uniform_limit - 1 - NEWHOPE_UNIFORM_OFFSET);
    newhope_public_value(&fields, &s, &s);
    interval_expect("public value", fields.at, N, 0, Q - 1, 1);

    fill(s.at, N, INT16_MIN, INT16_MAX, 3);
    interval_fill(fields.at, N, 0, (1 << 14) - 1);
    newhope_shared_value(&v, &fields, &s);
    interval_expect("shared value", v.at, N, 0, Q - 1, 1);
    interval_fill(noise.at, N, -16, 16);
    newhope_add_noise(&v, &noise);
    interval_expect("noisy value", v.at, N, 0, Q - 1, 1);

    interval_fill(bits, NEWHOPE_KEY_BITS, 0, 1);
    newhope_help_rec(&fields, &v, bits);
    interval_fill(fields.at, N, 0, 3);
    newhope_rec(bits, &v, &fields);
    interval_expect("key bits", bits, NEWHOPE_KEY_BITS, 0, 1, 1);
}

static void check_nttru(bound field_limit) {
    enum { N = NTTRU_N, Q = NTTRU_Q };
    static nttru_poly a, b, key;
    interval norms[V16_LANES];
    interval_modulus = Q;

    interval_fill(a.at, N, -1, 1), interval_fill(b.at, N, -1, 1);
    nttru_make_keys(&a, &b, norms);
    interval_expect("private key", a.at, N, 0, Q - 1, 1);
    interval_expect("public key", b.at, N, 0, Q - 1, NTTRU_KEY_FACTOR);
    interval_within("norms", interval_hull(norms, V16_LANES), 0, Q - 1);

    interval_fill(a.at, N, -1, 1), interval_fill(b.at, N, -1, 1);
    fill(key.at, N, 0, field_limit - 1, NTTRU_KEY_FACTOR);
    nttru_encrypt(&a, &b, &key);
    interval_expect("ciphertext", a.at, N, 0, Q - 1, 1);

    interval_fill(a.at, N, 0, field_limit - 1), interval_fill(key.at, N, 0, field_limit - 1);
    nttru_decrypt(&a, &key);
    interval_expect("message", a.at, N, -1, 1, 1);
}

/* The limits are arguments so that a test can show what a wider input would do. */
int main(int count, char **arguments) {
    if (count != 3) return 2;
    check_newhope(atoi(arguments[1]));
    check_nttru(atoi(arguments[2]));
    return 0;
}
