#include "route.h"

#define DECLARE_KERNEL(name) extern const ntt_kernel ntt_##name;
#define DECLARE_ROUTE(name) extern const poly_route route_##name;
KERNEL_EACH(DECLARE_KERNEL)
ROUTE_EACH(DECLARE_ROUTE)

#define LIST_KERNEL(name) &ntt_##name,
#define LIST_ROUTE(name) &route_##name,
const ntt_kernel *const POLY_KERNELS[KERNEL_COUNT] = {KERNEL_EACH(LIST_KERNEL)};
const poly_route *const POLY_ROUTES[ROUTE_COUNT] = {ROUTE_EACH(LIST_ROUTE)};

/* NULL if this target or this CPU cannot run it. */
RK_INLINE const ntt_kernel *kernel_of(poly_shape s, RK_UNUSED rk_cpu cpu) {
    const ntt_kernel *k = POLY_KERNELS[s.kernel];
    if (!s.at512) return k->forward ? k : NULL;
#ifdef RK_USES_AVX512
#define WIDEN(name)                           \
    extern const ntt_kernel ntt_##name##_512; \
    if (k == &ntt_##name && cpu_has(cpu, CPU_AVX512)) return &ntt_##name##_512;
    AT512_EACH(WIDEN)
#endif
    return NULL;
}

RK_INLINE size_t at_least(size_t least, size_t value) { return value < least ? least : value; }

RK_INLINE bool is_possible(poly_shape s, uint32_t n) {
    if (s.kernel >= KERNEL_COUNT || s.route >= ROUTE_COUNT || s.log_size > MAX_LOG_SIZE)
        return false;
    const poly_route *route = POLY_ROUTES[s.route];
    const uint32_t size = 1u << s.log_size;
    if (s.rounds > s.log_size || (s.rounds > 0) != (route->purpose == NTT_FOR_PARTS)) return false;
    if (n > size) return false;
    if (n < size && 2 * n > size) {
        if (s.negacyclic || route->in_blocks || route->purpose == NTT_FOR_VALUES) return false;
    } else if (n < size && !route->any_length) {
        return false;
    }
    return route->own_primes || s.primes == 1;
}

/* Padding suits vectors of 32 bytes even where they are shorter, so that a shape has the same sizes
 * on every target. */
RK_INLINE size_t padding_of(const layout *l) {
    const ntt_kernel *k = l->kernel;
    return NTT_TAIL_VECTORS * at_least(32 >> __builtin_ctz(k->word_bytes), k->lanes);
}

/* The product must fit in three quarters of the size, and a quarter must need no padding. */
RK_INLINE bool may_truncate(const layout *l) {
    const size_t quarter = l->size / 4, length = wraps_afterwards(l) ? 2 * l->n : l->n;
    return length <= 3 * quarter && quarter >= padding_of(l) && l->rounds == 0 &&
           l->kernel->residue_bytes == 4;
}

RK_INLINE void measure_parts(layout *l, poly_shape s) {
    l->rounds = (int)s.rounds;
    l->parts = (size_t)1 << s.rounds;
    l->truncated = may_truncate(l);
    l->layers = (int)(s.log_size - s.rounds) + l->route->in_blocks - l->truncated;
    l->first_node = l->truncated || (l->negacyclic && l->n == l->size && !l->route->in_blocks);
    l->part_count = at_least(padding_of(l), (size_t)1 << l->layers);
    if (l->truncated) l->part_count += l->part_count / 2;
    l->part_bytes = l->part_count * l->kernel->coef_bytes;
    l->sum_bytes = l->parts * l->part_bytes;
}

RK_INLINE void measure_plan(layout *l) {
    const ntt_kernel *k = l->kernel;
    const size_t points = (size_t)1 << l->layers;
    const size_t tables = k->has_companions ? ALL_TABLES : ALL_TABLES / 2;
    l->table_count = l->first_node ? points : points / 2;
    l->table_bytes = cache_lines((l->table_count + padding_of(l)) * k->word_bytes);
    l->prime_bytes = cache_lines(sizeof(plan_prime)) + tables * l->table_bytes;
    l->plan_bytes = prime_at(l, l->primes) + (l->rounds ? l->part_bytes : 0);
}

RK_INLINE void measure_scratch(layout *l) {
    const size_t residues = l->straight ? 0 : at_least(LEAST_RESIDUES, l->array_residues);
    const size_t array_bytes = cache_lines(residues * residue_bytes(l->wide));
    /* Without parts, the first factor's spectrum becomes the product. */
    l->first_at = l->rounds ? l->sum_bytes : 0;
    l->second_at = l->first_at + l->primes * l->sum_bytes;
    l->work_at = l->second_at + l->spectrum_bytes;
    l->residues_at = l->work_at + l->work_parts * l->part_bytes;
    l->spare_at = l->residues_at + array_bytes;
    l->scratch_bytes = l->spare_at + l->spare_arrays * array_bytes;
}

bool layout_of(layout *l, uint32_t shape, uint32_t n, rk_cpu cpu) {
    const poly_shape s = unpack_poly_shape(shape);
    if (!is_possible(s, n)) return false;
    l->kernel = kernel_of(s, cpu);
    if (!l->kernel) return false;
    l->kernel_number = s.kernel;
    l->at512 = s.at512;
    l->route = POLY_ROUTES[s.route];
    l->negacyclic = s.negacyclic;
    l->wide_out = s.wide;
    l->n = n;
    l->size = (size_t)1 << s.log_size;
    l->primes = s.primes;
    measure_parts(l, s);
    /* Narrower vectors are faster than wide ones that are partly padding. */
    if (l->at512 && (size_t)1 << l->layers < padding_of(l)) return false;

    l->wide = l->kernel->residue_bytes == 8;
    l->straight = false;
    l->spectrum_parts = l->parts;
    l->work_parts = 0;
    l->spare_arrays = 1;
    l->array_residues = l->size;
    if (l->route->arrange && !l->route->arrange(l)) return false;

    l->spectrum_bytes = l->spectrum_parts * l->part_bytes;
    measure_plan(l);
    measure_scratch(l);
    return true;
}

void open_plan(ntt_plan *out, const uint8_t *plan, size_t prime, const layout *l) {
    rk_copy(&out->c, plan + prime_at(l, prime) + offsetof(plan_prime, c), sizeof out->c);
    out->forward = (ntt_direction){plan + table_at(l, prime, FORWARD_VALUES),
                                   plan + table_at(l, prime, FORWARD_COMPANIONS), l->layers,
                                   l->first_node, out->c.forward_reductions};
    out->inverse = (ntt_direction){plan + table_at(l, prime, INVERSE_VALUES),
                                   plan + table_at(l, prime, INVERSE_COMPANIONS), l->layers,
                                   l->first_node, out->c.inverse_reductions};
}

void load_part(uint8_t *part, const uint8_t *residues, size_t count, const layout *l) {
    const ntt_kernel *k = l->kernel;
    uint8_t few[NTT_STEP * sizeof(uint64_t)]; /* or 32 narrow residues, for as many lanes */
    if (count < NTT_STEP) {
        rk_zero(few, sizeof few);
        residues = rk_copy(few, residues, count * k->residue_bytes);
        count = NTT_STEP;
    }
    const size_t filled = count * k->coef_bytes;
    if (k->from_residues)
        k->from_residues(part, residues, count);
    else if (part != residues)
        rk_copy(part, residues, filled);
    if (filled < l->part_bytes) rk_zero(part + filled, l->part_bytes - filled);
}
