/* What every form of Keccak's rounds shares. Lane (x, y) is number x + 5y. */
#ifndef RK_SYM_KECCAK_STEPS_H
#define RK_SYM_KECCAK_STEPS_H

#include "../ct.h"

extern const uint64_t keccak_round_constants[24];

/* The offset of each lane (FIPS 202, Table 2). */
static const uint8_t RHO[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

/* RHO's offsets other than 0. An intrinsic takes only a literal count, so a switch, which folds
 * away, chooses among these. */
/* clang-format off */
#define EACH_OFFSET(X)                                                                   \
    X(1) X(2) X(3) X(6) X(8) X(10) X(14) X(15) X(18) X(20) X(21) X(25) X(27) X(28) X(36) \
    X(39) X(41) X(43) X(44) X(45) X(55) X(56) X(61) X(62)
/* clang-format on */

/* pi moves lane (x + 3y, x) to (x, y). */
RK_INLINE int pi_source(int x, int y) { return (x + 3 * y) % 5 + 5 * x; }

#define EACH_OF_FIVE(i) \
    RK_UNROLL           \
    for (int i = 0; i < 5; i++)

#endif
