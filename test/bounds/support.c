#include "support.h"

#include <stdio.h>
#include <stdlib.h>

uint64_t interval_modulus;
bound interval_peak;

void interval_fail(const char *operation, const char *problem, interval value) {
    printf("%s: %s: [%.0Lf, %.0Lf] with factor %llu modulo %llu\n", operation, problem,
           (long double)value.lo, (long double)value.hi, (unsigned long long)value.scale,
           (unsigned long long)interval_modulus);
    exit(1);
}

void interval_fill(interval *x, size_t count, bound lo, bound hi) {
    for (size_t i = 0; i < count; i++) x[i] = interval_of(lo, hi);
}

interval interval_hull(const interval *x, size_t count) {
    interval hull = x[0];
    for (size_t i = 1; i < count; i++) {
        hull.scale = interval_add(hull, x[i]).scale;
        if (x[i].lo < hull.lo) hull.lo = x[i].lo;
        if (x[i].hi > hull.hi) hull.hi = x[i].hi;
    }
    return hull;
}

void interval_expect(const char *what, const interval *x, size_t count, bound lo, bound hi,
                     uint64_t scale) {
    interval hull = interval_within(what, interval_hull(x, count), lo, hi);
    if (hull.scale && hull.scale != scale) interval_fail(what, "unexpected factor", hull);
}
