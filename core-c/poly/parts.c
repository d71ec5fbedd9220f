#include "parts.h"

#define PART(x, i) ((x) + (i) * l->part_bytes)

/* out = a * b, or out += a * b. */
static void product(uint8_t *out, const uint8_t *a, const uint8_t *b, bool accumulate,
                    const ntt_constants *c, const layout *l) {
    l->kernel->product(out, a, b, accumulate ? out : NULL, l->part_count, c);
}

/* m^2 products. PtNTT has transformed z * b[j], as part m - 1 + j; otherwise the terms that wrap
 * are summed first, and multiplied by the table. */
static void schoolbook(uint8_t *sum, const uint8_t *a, const uint8_t *b, bool accumulate,
                       const uint8_t *z, uint8_t *wrapped, const ntt_constants *c,
                       const layout *l) {
    const size_t m = l->parts;
    for (size_t s = 0; s < m; s++) {
        for (size_t i = 0; i <= s; i++)
            product(PART(sum, s), PART(a, i), PART(b, s - i), accumulate || i > 0, c, l);
        for (size_t i = s + 1; i < m; i++) {
            if (l->route == ROUTE_PTNTT)
                product(PART(sum, s), PART(a, i), PART(b, 2 * m - 1 + s - i), true, c, l);
            else
                product(wrapped, PART(a, i), PART(b, m + s - i), i > s + 1, c, l);
        }
        if (l->route != ROUTE_PTNTT && s + 1 < m) product(PART(sum, s), z, wrapped, true, c, l);
    }
}

/* m (m + 1) / 2 products, from a[i] b[j] + a[j] b[i] = (a[i] + a[j]) (b[i] + b[j]) - a[i] b[i] -
 * a[j] b[j]. */
static void karatsuba(uint8_t *sum, const uint8_t *a, const uint8_t *b, bool accumulate,
                      const uint8_t *z, uint8_t *work, const ntt_constants *c, const layout *l) {
    const ntt_kernel *k = l->kernel;
    const size_t m = l->parts, count = l->part_count;
    uint8_t *left = work, *right = PART(work, 1), *diagonal = PART(work, 2),
            *wrapped = PART(diagonal, m);
    for (size_t i = 0; i < m; i++) product(PART(diagonal, i), PART(a, i), PART(b, i), false, c, l);

    for (size_t s = 0; s < 2 * m - 1; s++) {
        uint8_t *term = s < m ? PART(sum, s) : wrapped;
        const uint8_t *so_far = s < m && accumulate ? term : NULL;
        if (s % 2 == 0) {
            if (so_far) k->combine(term, term, PART(diagonal, s / 2), false, count, c);
            so_far = so_far ? term : PART(diagonal, s / 2);
        }
        for (size_t i = s < m ? 0 : s - m + 1, j = s - i; i < j; i++, j--) {
            k->combine(left, PART(a, i), PART(a, j), false, count, c);
            k->combine(right, PART(b, i), PART(b, j), false, count, c);
            k->product(term, left, right, so_far, count, c);
            k->combine(term, term, PART(diagonal, i), true, count, c);
            k->combine(term, term, PART(diagonal, j), true, count, c);
            so_far = term;
        }
        if (s >= m)
            product(PART(sum, s - m), z, so_far, true, c, l);
        else if (so_far != term)
            rk_copy(term, so_far, l->part_bytes);
    }
}

void multiply_parts(uint8_t *sum, const uint8_t *a, const uint8_t *b, bool accumulate,
                    const uint8_t *z, uint8_t *work, const ntt_constants *c, const layout *l) {
    (l->route >= ROUTE_IPTNTT ? karatsuba : schoolbook)(sum, a, b, accumulate, z, work, c, l);
}
