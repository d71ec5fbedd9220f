/* The lane-wise part of the vector layer, one lane wide: ordinary scalar code, far smaller than
 * portable.h's unrolled lanes. portable.h says what each operation means. */
#include "sign.h"

#define VEC_SCALAR 1
#define V16_LANES 1
#define V32_LANES 1
typedef int16_t v16;
typedef int32_t v32;

#define SCALAR(type, name, expression) \
    RK_INLINE type type##_##name(type a, type b) { return (type)(expression); }
#define SCALAR_COMMON(type, coef)                                                \
    RK_INLINE type type##_load(const coef *p) { return *p; }                     \
    RK_INLINE type type##_load_const(const type *p) { return *p; }               \
    RK_INLINE type type##_load_bytes(const void *p) { return *(const coef *)p; } \
    RK_INLINE type type##_load_repeat(const void *p, size_t count) {             \
        (void)count;                                                             \
        return *(const coef *)p;                                                 \
    }                                                                            \
    RK_INLINE void type##_store(coef *p, type a) { *p = a; }                     \
    RK_INLINE void type##_store_bytes(void *p, type a) { *(coef *)p = a; }       \
    RK_INLINE type type##_splat(type x) { return x; }                            \
    RK_INLINE type type##_shr(type a, int bits) { return (type)(a >> bits); }    \
    SCALAR(type, add, (uint32_t)a + (uint32_t)b)                                 \
    SCALAR(type, sub, (uint32_t)a - (uint32_t)b)                                 \
    SCALAR(type, mul, (uint32_t)a *(uint32_t)b)                                  \
    SCALAR(type, add_wrap, type##_add(a, b))                                     \
    SCALAR(type, sub_wrap, type##_sub(a, b))                                     \
    SCALAR(type, mul_wrap, type##_mul(a, b))                                     \
    SCALAR(type, and, a &b)

SCALAR_COMMON(v16, coef16)
SCALAR_COMMON(v32, coef32)
SCALAR(v16, mul_q15, (a * b + 0x4000) >> 15)
SCALAR(v16, min_unsigned, b ^ ((a ^ b) & lane_sign((uint16_t)a - (uint16_t)b)))
SCALAR(v32, mul_high_unsigned, (uint64_t)(uint32_t)a *(uint32_t)b >> 32)
SCALAR(v32, min_unsigned, b ^ ((a ^ b) & lane_below((uint32_t)a, (uint32_t)b)))
SCALAR(v32, greater, lane_below(b, a))
SCALAR(v32, or, a | b)
SCALAR(v32, xor, a ^ b)

RK_INLINE v32 v32_shl_wrap(v32 a, int bits) { return (v32)((uint32_t)a << bits); }
RK_INLINE v32 v32_shr_unsigned(v32 a, int bits) { return (v32)((uint32_t)a >> bits); }
RK_INLINE v32 v32_load_widen(const coef16 *p) { return *p; }
/* The first of the lanes that portable.h would give. */
RK_INLINE v16 v16_narrow(v32 a, RK_UNUSED v32 b) { return (v16)a; }
