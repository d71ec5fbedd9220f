/* What the target must know about rings, beyond the table, to tell a genuine argument from a
 * forged one. Forged ones still run under the sanitizers; only their results are not compared. */
#include <string.h>

#include "ops/table.h"
#include "poly_facts.h"

RK_INLINE bool is_named(const rk_param *param, const char *name) {
    return strcmp(param->name, name) == 0;
}

/* A plan belongs to one shape and length, and a spectrum to one plan. */
RK_INLINE bool names_the_ring(const rk_param *number) {
    return is_named(number, "shape") || is_named(number, "n");
}

/* A shape is an operation's first parameter. */
RK_INLINE bool is_at512(const rk_param *params, const rk_arg *args) {
    return is_named(&params[0], "shape") && unpack_poly_shape((uint32_t)args[0].value).at512;
}

/* The planner may refuse a kernel on one target only. */
RK_INLINE bool is_from_planner(const rk_param *output) {
    return strncmp(output->name, "plan", 4) == 0;
}

/* An operand follows the number that gives its kind. polyDot's factors, a0 to b7, share two. */
RK_INLINE bool is_prepared(const rk_param *params, const rk_arg *args, size_t i) {
    const char *name = params[i].name;
    for (size_t j = 0; params[i].optional && j < i; j++) {
        if (is_named(&params[j], name[0] == 'a' ? "aKinds" : "bKinds"))
            return (args[j].value >> 4 * (name[1] - '0') & 15) == KIND_PREPARED;
    }
    return i > 0 && params[i - 1].kind == RK_NUMBER &&
           strcmp(params[i - 1].name + 1, "Kind") == 0 && args[i - 1].value == KIND_PREPARED;
}

/* Fills in floor(2^64 / q) and 1/q modulo 2^64, so that a changed q is still a true modulus. */
RK_INLINE void complete_setup(uint8_t *setup) {
    uint64_t q = load_u64(setup), inverse = q;
    for (int i = 0; i < 5; i++) inverse *= 2 - q * inverse;
    store_u64(setup + 8, q ? (uint64_t)(((unsigned __int128)1 << 64) / q) : 1);
    store_u64(setup + 16, inverse);
}

/* The planner checks its modulus. An operation with no plan takes `wide` on trust. */
RK_INLINE bool fits_its_words(const rk_param *params, const rk_arg *args, size_t i,
                              const uint8_t *bytes) {
    if (!is_named(&params[i], "setup") || !is_named(&params[i - 1], "wide")) return true;
    return load_u64(bytes) != 1 && (args[i - 1].value || load_u64(bytes) - 1 <= UINT32_MAX);
}
