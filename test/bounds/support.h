/* What every interval program shares. Set interval_modulus, fill the inputs with their widest
 * ranges, and run the kernels: the first possible overflow prints itself and exits with status 1.
 */
#include "vec/vec.h"

/* See arith/unsigned_lemmas.h. */
extern bound interval_peak;

/* Sets x[0 .. count) to [lo, hi], with no pending factor. */
void interval_fill(interval *x, size_t count, bound lo, bound hi);

/* The smallest interval that holds x[0 .. count). Fails if their factors differ. */
interval interval_hull(const interval *x, size_t count);

/* Fails unless each of x[0 .. count) lies in [lo, hi] and carries the factor `scale`. */
void interval_expect(const char *what, const interval *x, size_t count, bound lo, bound hi,
                     uint64_t scale);
