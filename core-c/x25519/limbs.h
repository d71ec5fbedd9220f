/* How an integer modulo p = 2^255 - 19 is cut into limbs. docs/internals/curves.md has the
 * argument that no limb overflows.
 *
 * Limb i counts multiples of 2^LIMB_START(i), and is signed. Ranges are given as a *size*: an
 * element has size s if |limb i| <= s * 1.01 * 2^(LIMB_BITS(i) - 1) for each i. Sizes add under
 * addition and subtraction. A product has size 1, and an element read from bytes has size 2. */
#ifndef RK_X25519_LIMBS_H
#define RK_X25519_LIMBS_H

#include "target.h"

/* ceil(255 i / LIMBS), with no division left for run time. */
#define LIMB_START(i) (((i) * (4 * 255 / LIMBS) + 3) >> 2)
#define LIMB_BITS(i) (LIMB_START((i) + 1) - LIMB_START(i))

/* x64 has no signed shift of 64-bit lanes, so the vector fields make column i of a product positive
 * with limb i of 2^35 p. Half a limb more turns the carry's truncation into rounding. */
#define COLUMN_BIAS(i) \
    ((((1ll << LIMB_BITS(i)) - ((i) == 0 ? 19 : 1)) << 35) + (1 << (LIMB_BITS(i) - 1)))

/* Limb i of 32 little-endian bytes, in [0, 2^LIMB_BITS(i)). Bit 255 belongs to no limb. */
RK_INLINE int32_t limb_of(const uint8_t bytes[32], int i) {
    int at = i == LIMBS - 1 ? 28 : LIMB_START(i) >> 3;
    return (int32_t)(load_u32(bytes + at) >> (LIMB_START(i) - 8 * at) & ((1u << LIMB_BITS(i)) - 1));
}

static const uint8_t ZERO[32] = {0}, ONE[32] = {1};

/* Each field keeps its limbs in VECTORS vectors. */
#define EACH_VECTOR(j) \
    RK_UNROLL          \
    for (int j = 0; j < VECTORS; j++)

/* A projective u coordinate, whose limbs are any 32-bit integers. */
typedef struct {
    int32_t numerator[LIMBS], denominator[LIMBS];
} fraction;

/* The canonical bytes of an element whose limbs are any 32-bit integers. */
void x25519_encode(uint8_t out[32], const int32_t limbs[LIMBS]);

/* The canonical bytes of numerator / denominator (mod p), or zero if the denominator is zero. */
void x25519_divide(uint8_t out[32], const fraction *u);

#endif
