/* Comparisons as masks, for the targets in plain C. */

/* All ones if x < 0. The barrier stops the compiler from seeing a choice between two values. */
static inline int32_t lane_sign(int32_t x) {
#ifdef RK_JIT
    volatile int32_t shift = 31;
#else
    int32_t shift = 31;
    __asm__("" : "+r"(shift));
#endif
    return x >> shift;
}

static inline int32_t lane_below(int64_t a, int64_t b) {
    return lane_sign((int32_t)((a - b) >> 32));
}
