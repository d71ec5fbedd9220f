/* Included first in the vector code of the JavaScript backend. There a vector operation is eight
 * scalar ones, so forced unrolling and inlining make functions too long for V8 to optimise (60 kB
 * of bytecode), and about 50 times slower. */
#include "base.h"

#undef RK_UNROLL
#define RK_UNROLL
#undef RK_INLINE
#define RK_INLINE static inline __attribute__((unused))
