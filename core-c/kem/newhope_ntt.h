/* The K-RED transform, out of place and from natural order. */
#include "../ntt/kred1024.h"

/* out[br(i)] = in[i] */
static inline void newhope_reverse(coef32 *out, const coef32 *in) {
    for (size_t i = 0, j = 0; i < 1024; i++) {
        out[j] = in[i];
        for (size_t bit = 512; bit && !((j ^= bit) & bit);) bit >>= 1;
    }
}

static inline void newhope_forward(coef32 *spectrum, coef32 *x) {
    newhope_reverse(spectrum, x);
    kred1024_forward(spectrum);
}

static inline void newhope_inverse(coef32 *x, const coef32 *spectrum) {
    rk_copy(x, spectrum, 1024 * sizeof *x);
    kred1024_inverse(x);
}
