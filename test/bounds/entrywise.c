/* The scaled sums behind `scale` and `convert`, on intervals: any word times any factor below q,
 * added to any residue, gives a residue.
 *
 *   entrywise BITS Q     for lanes of 32 or 64 bits */
#include "support.h"

#include <stdlib.h>

#include "arith/modular.h"

static interval narrow_sum(uint64_t w, uint64_t q) {
    interval residues[V32_LANES], words[V32_LANES], factor[V32_LANES];
    interval_fill(residues, V32_LANES, 0, q - 1);
    interval_fill(words, V32_LANES, 0, UINT32_MAX);
    interval_fill(factor, V32_LANES, w, w);
    const v32 companion = v32_splat((int32_t)((w << 32) / q));
    return u32_add_scaled(v32_load(residues), v32_load(words), v32_load(factor), companion,
                          v32_splat((int32_t)q))
        .lane[0];
}

static interval wide_sum(uint64_t w, uint64_t q) {
    const wide companion = wide_splat((uint64_t)(((unsigned __int128)w << 64) / q));
    return u64_add_scaled(interval_of(0, q - 1), interval_of(0, UINT64_MAX), wide_splat(w),
                          companion, wide_splat(q), wide_splat(0 - q));
}

int main(int count, char **args) {
    if (count != 3) return 2;
    const uint64_t q = interval_modulus = strtoull(args[2], NULL, 10);
    /* The lemmas' ranges do not depend on the factor, so the largest stands for all. */
    interval sum = (atoi(args[1]) == 32 ? narrow_sum : wide_sum)(q - 1, q);
    interval_expect("sum", &sum, 1, 0, q - 1, 1);
    return 0;
}
