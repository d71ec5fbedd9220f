/* A public factor, in the form that the including file's arithmetic multiplies by. */
#ifndef RK_NTT_TWIDDLE_H
#define RK_NTT_TWIDDLE_H

typedef struct {
    lanes value, companion;
} twiddle;

/* Marks a value that is computed on one side of a public branch. Left alone, LLVM's WASM back end
 * computes it on both, and selects. */
RK_INLINE lanes only_here(lanes a) {
#ifdef RK_SIMD128
    a = v32_pinned(a);
#endif
    return a;
}

#endif
