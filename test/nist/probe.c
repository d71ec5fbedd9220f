/* Runs one curve's field and group operations on records, for arithmetic.c.test.mjs. The build
 * defines CURVE_PARAMETERS. Natively it reads and writes the two files that it is given. */
#include "nist/multiply.h"

enum { MAX_LIMBS = 17, ELEMENTS = 6 };
enum { MUL, SQUARE, LAZY, MIX, CANONICAL, INVERT, ADD, DOUBLE, MULTIPLY, MULTIPLY_BASE };

/* Two points, or up to six elements. Results replace the first of them. */
typedef struct {
    int64_t operation, numbers[3], limbs[ELEMENTS][MAX_LIMBS];
    uint8_t bytes[48];
} record;

static void run(record *r) {
    union {
        fe e[ELEMENTS];
        point p[2];
    } v;
    fe *e = v.e;
    for (int n = 0; n < ELEMENTS; n++) {
        for (int i = 0; i < LIMBS; i++) e[n].limbs[i] = (limb)r->limbs[n][i];
    }
    const int i = (int)r->numbers[0], j = (int)r->numbers[1], k = (int)r->numbers[2];
    switch (r->operation) {
    case MUL:
        fe_mul(e, e, e + 1);
        break;
    case SQUARE:
        fe_square(e, e);
        break;
    case LAZY:
        fe_sum(e, e, e + 1);
        fe_difference(e + 2, e + 2, e + 3);
        fe_mul(e, e, e + 2);
        break;
    case MIX:
        fe_mix3(e, i, e, j, e + 1, k, e + 2);
        break;
    case CANONICAL:
        fe_to_bytes(r->bytes, e);
        r->numbers[0] = fe_is_zero(e);
        break;
    case INVERT:
        fe_invert(e, e);
        break;
    case ADD:
        point_add(v.p, v.p + 1);
        break;
    case DOUBLE:
        point_double_times(v.p, i);
        break;
    case MULTIPLY:
        multiply(v.p, r->bytes, v.p + 1);
        break;
    case MULTIPLY_BASE:
        multiply_base(v.p, r->bytes);
        break;
    }
    for (int n = 0; n < ELEMENTS; n++) {
        for (int at = 0; at < LIMBS; at++) r->limbs[n][at] = e[n].limbs[at];
    }
}

void probe(record *records, size_t count) {
    /* Only ecdh.h calls these, and the hybrids' tests reach it. */
    (void)point_is_on_curve;
    (void)point_to_bytes;
    for (size_t i = 0; i < count; i++) run(&records[i]);
}

#ifndef RK_JIT
#include <stdio.h>

int main(int count, char **args) {
    FILE *in = count == 3 ? fopen(args[1], "rb") : NULL, *out = in ? fopen(args[2], "wb") : NULL;
    if (!out) return 1;
    for (record r; fread(&r, sizeof r, 1, in) == 1; fwrite(&r, sizeof r, 1, out)) probe(&r, 1);
    return fclose(out);
}
#endif
