/* Doubles with fused multiply-add, for 2^30 < q < 2^50, where the target has them. */
#include "../lanes/lanes64.h"

#if defined(VEC_FMA) || defined(RK_INTERVAL)
#include "../../arith/float64.h"

#ifdef RK_INTERVAL
#define number(a) (a)
#define bits(a) (a)
#define f64_splat(x) interval_exactly((bound)(x))
#define f64_from_integer(a) (a)

static f64 factor_of(lanes w) {
    const union {
        uint64_t word;
        double value;
    } stored = {(uint64_t)w.lo};
    return interval_with_scale(f64_splat(stored.value), w.scale);
}
#else
#define number v64_as_f64
#define bits f64_as_v64
#define factor_of v64_as_f64
#endif

typedef struct {
    f64_modulus m;
    lanes integer_q;
} field;

RK_INLINE field field_of(const ntt_constants *c) {
    return (field){f64_modulus_of(c->q, c->reciprocal), lanes_repeat(&c->q, 1)};
}

RK_INLINE lanes lanes_add(lanes a, lanes b) { return bits(f64_add(number(a), number(b))); }
RK_INLINE lanes lanes_sub(lanes a, lanes b) { return bits(f64_sub(number(a), number(b))); }
RK_INLINE lanes multiply(lanes a, twiddle w, const field *f) {
    return bits(f64_mul_mod(number(a), factor_of(w.value), &f->m));
}
RK_INLINE lanes product(lanes a, lanes b, const field *f) {
    return bits(f64_mul_mod(number(a), number(b), &f->m));
}
RK_INLINE lanes reduce(lanes a, const field *f) { return bits(f64_remainder(number(a), &f->m)); }
RK_INLINE lanes reduce_spectrum(lanes a, const field *f) { return reduce(a, f); }
RK_INLINE lanes from_residue(lanes a) { return bits(f64_from_integer(a)); }
RK_INLINE lanes to_residue(lanes a, const field *f) {
    return f64_canonical(number(a), f->integer_q);
}

RK_INLINE int64_t multiply_bound(int64_t most, const ntt_constants *c) {
    return float_product_bound(most, (int64_t)c->q / 2, (int64_t)c->q);
}
RK_INLINE int64_t reduce_bound(int64_t most, const ntt_constants *c) {
    return float_product_bound(most, 1, (int64_t)c->q);
}
#define reduce_spectrum_bound reduce_bound
RK_INLINE int64_t product_bound(int64_t most, const ntt_constants *c) {
    return float_product_bound(most, most, (int64_t)c->q);
}

static ntt_factor encode(uint64_t w, uint64_t fraction, const ntt_constants *c) {
    const double value = (double)centred(w, c->q);
    (void)fraction;
    return (ntt_factor){.value = load_u64(&value)};
}

/* Just under 2^52, a product with a twiddle has a quotient under 2^51, and a result under q. The
 * margin, a part in 2^22, is more than the part in 2^50 that f64_mul_mod asks for. */
RK_INLINE int64_t multiply_limit(const ntt_constants *c) {
    (void)c;
    return ((int64_t)1 << 52) - ((int64_t)1 << 30);
}
#define reduce_spectrum_limit multiply_limit

static bool supports(ntt_constants *c, ntt_purpose purpose) {
    (void)purpose;
    c->radix = 1;
    return c->q >> 30 && !(c->q >> 50) && f64_fuses();
}

/* WASM requires every tier of an engine to round alike. If one did not, products would be wrong
 * with no sign of it. So each function that multiplies repeats the test in its own code, on entry
 * and again on leaving, as an engine may change tier inside a loop. */
#define confirm_arithmetic() (f64_fuses() ? (void)0 : __builtin_trap())

enum { HAS_COMPANIONS = false, END_POWER = 0, PRODUCT_POWER = 0 };
#define KERNEL_CONVERTS_RESIDUES
#define KERNEL ntt_float64
#include "../families/signed.inc.h"
#else
const ntt_kernel ntt_float64 = {0};
#endif
