/* research/newhope/kred1024.h against the definition of the transform. Prints how many values
 * differ. */
#include <stdio.h>

#include "research/newhope/kred1024.h"

enum { N = 1024, Q = 12289 };

int main(void) {
    static int32_t powers[2 * N] = {1}, coefficients[N], x[N], y[N];
    int wrong = 0;
    for (int i = 1; i < 2 * N; i++) powers[i] = powers[i - 1] * 7 % Q;
    for (int i = 0; i < N; i++) {
        int reversed = 0;
        for (int bit = 0; bit < 10; bit++) reversed |= (i >> bit & 1) << (9 - bit);
        x[reversed] = coefficients[i] = (i * i * 31 + i) % (2 * Q + 1) - Q;
    }

    kred1024_reverse(y, x);
    kred1024_forward(x, y);
    for (int j = 0; j < N; j++) {
        int64_t value = 0;
        for (int i = 0; i < N; i++) value += coefficients[i] * powers[i * (2 * j + 1) % (2 * N)];
        wrong += (x[j] - 3 * value) % Q != 0;
    }

    for (int j = 0; j < N; j++) y[j] = 9 * x[j] % Q;
    kred1024_inverse(x, y);
    for (int i = 0; i < N; i++) wrong += x[i] != (coefficients[i] + Q) % Q;
    printf("%d\n", wrong);
    return 0;
}
