/* The functions of nist.h, for the curve whose file includes this one. That file defines
 * CURVE(name), which gives a function's full name, and CURVE_PARAMETERS, the header of its tables.
 *
 * The layers below are multiply.h, complete.h, point.h and field.h. Each includes the next. */
#include "multiply.h"
#include "nist.h"

enum { UNCOMPRESSED = 4 };

/* All ones if a big-endian number is below the limit, else zero. */
static uint64_t mask_below(const uint8_t number[BYTES], const uint8_t limit[BYTES]) {
    uint32_t borrow = 0;
    RK_NO_UNROLL
    for (int i = BYTES - 1; i >= 0; i--) borrow = ((uint32_t)number[i] - limit[i] - borrow) >> 31;
    return ct_barrier64(0 - (uint64_t)ct_barrier32(borrow));
}

/* Every candidate is read, last to first, so which one was taken stays secret. */
bool CURVE(choose_scalar)(uint8_t scalar[BYTES], const uint8_t *candidates, size_t count) {
    static const uint8_t zero[BYTES] = {0};
    uint64_t found = 0;
    rk_zero(scalar, BYTES);
    while (count-- > 0) {
        uint8_t candidate[BYTES];
        rk_copy(candidate, candidates + count * BYTES, BYTES);
        const uint64_t valid =
            mask_below(candidate, ORDER_BYTES) & ct_mask_differ(candidate, zero, BYTES);
        ct_move(scalar, candidate, BYTES, valid);
        found |= valid;
    }
    ct_declassify(PUBLIC_SCALAR_FOUND, &found, sizeof found);
    return found != 0;
}

static bool read_point(affine *out, const uint8_t encoded[1 + 2 * BYTES]) {
    const uint8_t *x = encoded + 1, *y = x + BYTES;
    if (encoded[0] != UNCOMPRESSED || !mask_below(x, MODULUS_BYTES) ||
        !mask_below(y, MODULUS_BYTES))
        return false;
    fe_from_bytes(&out->x, x);
    fe_from_bytes(&out->y, y);
    return is_on_curve(out);
}

bool CURVE(accepts)(const uint8_t encoded[1 + 2 * BYTES]) {
    affine p;
    return read_point(&p, encoded);
}

void CURVE(public)(uint8_t encoded[1 + 2 * BYTES], const uint8_t scalar[BYTES]) {
    affine product;
    multiply_base(&product, scalar);
    encoded[0] = UNCOMPRESSED;
    fe_to_bytes(encoded + 1, &product.x);
    fe_to_bytes(encoded + 1 + BYTES, &product.y);
}

/* The point has order n, which does not divide the scalar, so the product is never infinity. */
bool CURVE(shared)(uint8_t x[BYTES], const uint8_t scalar[BYTES],
                   const uint8_t encoded[1 + 2 * BYTES]) {
    affine p, product;
    if (!read_point(&p, encoded)) return false;
    multiply(&product, scalar, &p);
    fe_to_bytes(x, &product.x);
    return true;
}
