/* Runs one curve's field and group operations on records, for the tests beside it. The build
 * defines CURVE_PARAMETERS. Natively it reads and writes the two files that it is given. */
#include "nist/multiply.h"

enum { MAX_LIMBS = 17, ELEMENTS = 5 };
enum { MUL, SQUARE, LAZY, ADD, SUB, SUB_BOTH, THREE_HALVES, NEGATE, CANONICAL, INVERT };
enum { DOUBLE = INVERT + 1, ADD_DISTINCT, ADD_COMPLETE, MULTIPLY, MULTIPLY_BASE };

/* A Jacobian point and an affine one, or up to five elements. Results replace the first of them. */
typedef struct {
    int64_t operation, number, limbs[ELEMENTS][MAX_LIMBS];
    uint8_t bytes[48];
} record;

static void run(record *r) {
    /* Only ecdh.h calls this, and the hybrids' tests reach it. */
    (void)is_on_curve;
    union {
        fe e[ELEMENTS];
        struct {
            jacobian p;
            affine q;
        };
    } v;
    fe *e = v.e;
    affine result;
    for (int n = 0; n < ELEMENTS; n++) {
        for (int i = 0; i < LIMBS; i++) e[n].limbs[i] = (limb)r->limbs[n][i];
    }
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
    case ADD:
        fe_add(e, e, e + 1);
        break;
    case SUB:
        fe_sub(e, e, e + 1);
        break;
    case SUB_BOTH:
        fe_sub_both(e, e + 1, e + 2, e);
        break;
    case THREE_HALVES:
        fe_three_halves(e, e);
        break;
    case NEGATE:
        fe_negate_if(e, (uint32_t)r->number);
        break;
    case CANONICAL:
        fe_to_bytes(r->bytes, e);
        r->number = fe_is_zero(e);
        fe_from_bytes(e, r->bytes);
        break;
    case INVERT:
        fe_invert(e, e);
        break;
    case DOUBLE:
        point_double(&v.p);
        break;
    case ADD_DISTINCT:
        add_distinct(&v.p, &v.q);
        break;
    case ADD_COMPLETE:
        add_complete(&result, &v.p, &v.q);
        break;
    case MULTIPLY:
        multiply(&result, r->bytes, &v.q);
        break;
    case MULTIPLY_BASE:
        multiply_base(&result, r->bytes);
        break;
    }
    if (r->operation >= ADD_COMPLETE) v.p = (jacobian){result, ONE};
    for (int n = 0; n < ELEMENTS; n++) {
        for (int at = 0; at < LIMBS; at++) r->limbs[n][at] = (int64_t)e[n].limbs[at];
    }
}

#include "../lib/probe.inc.h"
