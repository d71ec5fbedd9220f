/* A template that ends each lanes header: the definitions that depend only on its type `lanes`. */

/* A public factor, in the form that a kernel multiplies by. */
typedef struct {
    lanes value, companion;
} twiddle;

/* Marks a value that is computed on one side of a public branch. Without this, LLVM's WASM back end
 * computes it on both sides and then selects, which is slower. */
RK_INLINE lanes only_here(lanes a) { return vec_pinned(a); }
