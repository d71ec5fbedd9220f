#include "papers.h"

enum { N = PAPER_N, Q = PAPER_Q };

void paper_table(int32_t table[N], int32_t root, int32_t factor) {
    for (size_t i = 0; i < N; i++, factor = factor * root % Q) {
        size_t reversed = 0;
        for (int bit = 0; bit < 10; bit++) reversed |= (i >> bit & 1) << (9 - bit);
        table[reversed] = factor;
    }
}

void naive_forward(int32_t x[N], const int32_t table[N], int32_t q) {
    for (size_t m = 1, t = N / 2; m < N; m *= 2, t /= 2) {
        for (size_t i = 0; i < m; i++) {
            const int64_t w = table[m + i];
            for (int32_t *p = x + 2 * i * t; p < x + (2 * i + 1) * t; p++) {
                const int32_t u = p[0], v = (int32_t)(p[t] * w % q);
                p[0] = (u + v) % q, p[t] = (u + q - v) % q;
            }
        }
    }
}

static int32_t kred(int64_t c) { return (int32_t)(3 * (c & 0xfff) - (c >> 12)); }
static int32_t kred2x(int64_t c) {
    return (int32_t)(9 * (c & 0xfff) - 3 * (c >> 12 & 0xfff) + (c >> 24));
}

void kred_forward(int32_t x[N], const int32_t table[N]) {
    for (size_t m = 1, t = N / 2; m < N; m *= 2, t /= 2) {
        for (size_t i = 0; i < m; i++) {
            const int64_t w = table[m + i];
            for (int32_t *p = x + 2 * i * t; p < x + (2 * i + 1) * t; p++) {
                const int32_t u = m == 128 ? kred(p[0]) : p[0];
                const int32_t v = m == 128 ? kred2x(p[t] * w) : kred(p[t] * w);
                p[0] = u + v, p[t] = u - v;
            }
        }
    }
}

void kred_inverse(int32_t x[N], const int32_t table[N], int32_t c0, int32_t c1) {
    for (size_t h = N / 2, t = 1; h > 1; h /= 2, t *= 2) {
        for (size_t i = 0; i < h; i++) {
            const int64_t w = table[h + i];
            for (int32_t *p = x + 2 * i * t; p < x + (2 * i + 1) * t; p++) {
                const int64_t sum = p[0] + p[t], product = (p[0] - p[t]) * w;
                p[0] = h == 16 ? kred(sum) : (int32_t)sum;
                p[t] = h == 16 ? kred2x(product) : kred(product);
            }
        }
    }
    for (int32_t *p = x; p < x + N / 2; p++) {
        const int64_t u = p[0], v = p[N / 2];
        p[0] = kred((u + v) * c0), p[N / 2] = kred((u - v) * c1);
    }
}
