/* ML-KEM's constants. They are in a file of their own so that compilers load them: V8 rebuilds a
 * vector constant from integer registers at each use. zeta[i] is 17^BitRev7(i) mod q. */
#ifndef RK_MLKEM_TABLES_H
#define RK_MLKEM_TABLES_H

#include "../vec/vec.h"

#ifdef VEC_SCALAR
typedef struct {
    int16_t q[1];
    struct {
        int16_t value[1], scaled[1];
    } one, r; /* for v16_mul_const; r = -2^32 */
    /* In the stored form of arith/plantard.h. */
    int32_t last_sum, last_difference; /* r / 128 and r zeta[1] / 128 */
    int32_t zeta[128];
} mlkem_constants;
#else
/* Factors for v16_mul_const: one for every lane, or one for each butterfly of a layer. */
typedef struct {
    int16_t value[16], scaled[16];
} mlkem_factor;
typedef struct {
    int16_t value[128], scaled[128];
} mlkem_layer;

typedef struct {
    /* zeta[1..7], for the layers of distance 128, 64 and 32. */
    mlkem_factor outer[7];
    /* Distances 16, 8, 4 and 2: eight lanes for each 16 coefficients, in the order that
     * ntt.c has interleaved them to by then. */
    mlkem_layer inner[4];
} mlkem_twiddles;

/* Shuffles between eight d-bit fields and eight lanes. */
typedef struct {
    uint8_t first_byte[16], next_bytes[16]; /* of each field */
    int16_t align[8];                       /* 2^(8 - s), for a field that starts at bit s */
    uint8_t join[16], join_shifted[16];     /* two 4d-bit words into d bytes */
    int16_t scaled_power;                   /* round(2^d * 2^15 / q), for d < 12 */
} mlkem_packing;

typedef struct {
    int16_t q[16];
    mlkem_factor one, r;                    /* r = 2^16 */
    mlkem_factor last_sum, last_difference; /* r / 128 and r / (128 zeta[1]) */
    mlkem_twiddles forward, inverse;        /* zeta and 1 / zeta */
    struct {
        int16_t value[256], scaled[256];
    } gamma;                            /* 1 and 17^(2 BitRev7(i) + 1), for pair i */
    mlkem_packing packing[13];          /* by d */
    uint8_t twelve_bit_fields[16];      /* the two bytes that hold each */
    uint8_t gather[256][16] RK_ALIGNED; /* moves the lanes whose bit is set to the front */
} RK_ALIGNED mlkem_constants;
#endif

extern const mlkem_constants mlkem_tables __attribute__((visibility("hidden")));

#endif
