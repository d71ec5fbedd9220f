/* Constant-time building blocks. */
#ifndef RK_CT_H
#define RK_CT_H

#include "base.h"
#include "public_values.h"

/* Hides a value from the optimiser, which would otherwise turn masks back into branches.
 * An empty asm leaves nothing in a WASM module for wasm-opt to respect, so there the value
 * passes through a load that neither LLVM nor wasm-opt can fold. */
#ifdef RK_JIT
RK_INLINE uint32_t ct_barrier32(uint32_t value) {
    volatile uint32_t zero = 0;
    return value ^ zero;
}

RK_INLINE uint64_t ct_barrier64(uint64_t value) {
    volatile uint64_t zero = 0;
    return value ^ zero;
}
#else
RK_INLINE uint32_t ct_barrier32(uint32_t value) {
    __asm__("" : "+r"(value));
    return value;
}

RK_INLINE uint64_t ct_barrier64(uint64_t value) {
    __asm__("" : "+r"(value));
    return value;
}
#endif

/* All ones if value is not zero, else zero. */
RK_INLINE uint64_t ct_mask_nonzero(uint64_t value) {
    return ct_barrier64(0 - (ct_barrier64(value | (0 - value)) >> 63));
}

/* All ones if low <= x <= high, else zero.  in: all three below 2^31
 * Outside the range, one of the differences wraps and sets the top bit. */
RK_INLINE uint32_t ct_mask_within(uint32_t x, uint32_t low, uint32_t high) {
    return ct_barrier32((ct_barrier32((x - low) | (high - x)) >> 31) - 1);
}

/* All ones if the strings differ anywhere, else zero. */
RK_INLINE uint64_t ct_mask_differ(const uint8_t *a, const uint8_t *b, size_t length) {
    uint64_t difference = 0;
    size_t i = 0;
    for (; i + 8 <= length; i += 8) difference |= load_u64(a + i) ^ load_u64(b + i);
    RK_NO_UNROLL
    for (; i < length; i++) difference |= (uint64_t)(a[i] ^ b[i]);
    return ct_mask_nonzero(difference);
}

/* Copies source over target where mask is all ones, and leaves it where mask is zero.
 * length is a multiple of 8. */
RK_INLINE void ct_move(uint8_t *target, const uint8_t *source, size_t length, uint64_t mask) {
    for (size_t i = 0; i < length; i += 8) {
        uint64_t old = load_u64(target + i);
        store_u64(target + i, old ^ (mask & (old ^ load_u64(source + i))));
    }
}

/* Declares that a value computed from secrets is public from here on, for the reason given in
 * public_values.h. In a shipped build it is a barrier: the value must be complete in memory here,
 * so the compiler cannot branch on its ingredients, as it would by splitting `if (a | b)` in two.
 */
#ifdef RK_CHECK_TIMING
void ct_declassify(public_value which, void *bytes, size_t length);
#else
RK_INLINE void ct_declassify(public_value which, void *bytes, size_t length) {
    (void)which;
    (void)length;
    __asm__ volatile("" : : "r"(bytes) : "memory");
}
#endif

#endif
