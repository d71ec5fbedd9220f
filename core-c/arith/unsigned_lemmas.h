/* The contracts of the unsigned primitives at either word size, as the interval build checks
 * them. */
#ifndef RK_ARITH_UNSIGNED_LEMMAS_H
#define RK_ARITH_UNSIGNED_LEMMAS_H

/* The largest value that any unsigned lane has reached. */
extern bound interval_peak;

static inline interval fit_unsigned(const char *operation, interval a, int bits) {
    if (a.hi > interval_peak) interval_peak = a.hi;
    return interval_within(operation, a, 0, ((bound)1 << bits) - 1);
}

/* A constant that must be 0 (mod q), and so fits every scale. */
static inline interval multiple_of_q(const char *operation, bound m) {
    if (m % interval_modulus) interval_fail(operation, "not a multiple of q", interval_exactly(m));
    return (interval){m, m, 0};
}

static inline interval offset_sub_lemma(interval a, interval b, bound offset, int bits) {
    return fit_unsigned(__func__, interval_sub(interval_add(a, multiple_of_q(__func__, offset)), b),
                        bits);
}

static inline interval fold_lemma(interval a, bound m, int bits) {
    interval_within(__func__, multiple_of_q(__func__, m), 1, (bound)1 << (bits - 1));
    interval_within(__func__, a, 0, 2 * m - 1);
    return (interval){0, a.hi < m ? a.hi : m - 1, a.scale};
}

/* A fully reduced primitive takes two residues and gives one. */
static inline interval residue_lemma(interval a, interval b, uint64_t scale, bound q) {
    interval_within(__func__, a, 0, q - 1);
    interval_within(__func__, b, 0, q - 1);
    return (interval){0, q - 1, scale};
}

/* Any word times a constant below q, to within `excess` multiples of q. */
static inline interval lazy_product_lemma(interval a, interval w, int excess, int bits) {
    const bound q = interval_modulus;
    fit_unsigned(__func__, a, bits);
    interval_within(__func__, w, 0, q - 1);
    return fit_unsigned(__func__, (interval){0, excess * q - 1, scale_product(a.scale, w.scale)},
                        bits);
}

/* As lazy_product_lemma, given companion = floor(w * 2^bits / q). */
static inline interval shoup_lemma(interval a, interval w, bound companion, int excess, int bits) {
    const interval error = interval_exactly((w.lo << bits) - companion * interval_modulus);
    interval_within(__func__, error, 0, interval_modulus - 1);
    return lazy_product_lemma(a, w, excess, bits);
}

static inline interval montgomery_lemma(interval a, interval b, uint64_t inverse, int bits) {
    if ((interval_modulus * inverse - 1) << (64 - bits))
        interval_fail(__func__, "wrong inverse", a);
    fit_unsigned(__func__, a, bits);
    fit_unsigned(__func__, b, bits);
    const bound high = (bound)((unsigned __int128)a.hi * (unsigned __int128)b.hi >> bits);
    const interval r = {0, high + interval_modulus, scale_product(scale_halved(a, bits), b.scale)};
    return fit_unsigned(__func__, r, bits);
}

#endif
