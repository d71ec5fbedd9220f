/* The contracts of research/newhope/kred1024.h, for every input. */
#include "support.h"

#include "research/newhope/kred1024.h"

enum { N = 1024, Q = 12289 };

int main(void) {
    static interval x[N], y[N];
    interval_modulus = Q;

    interval_fill(y, N, -Q, Q);
    kred1024_forward(x, y);
    interval_expect("forward", x, N, -94, 12379, 3);

    for (size_t i = 0; i < N; i++) y[i] = (interval){-43000, 43000, 27};
    kred1024_inverse(x, y);
    interval_expect("inverse", x, N, 0, Q - 1, 1);
    return 0;
}
