#include "layout.h"

static const ntt_kernel *const KERNELS[] = {
    &ntt_barrett16, &ntt_kred32,  &ntt_plantard32, &ntt_montgomery32, &ntt_lazy32,
    &ntt_fermat32,  &ntt_shoup32, &ntt_float64,    &ntt_shoup64,      &ntt_montgomery64,
};

RK_INLINE size_t at_least(size_t least, size_t value) { return value < least ? least : value; }

RK_INLINE uint32_t next_field(uint32_t *shape, int bits) {
    const uint32_t field = *shape & ((1u << bits) - 1);
    *shape >>= bits;
    return field;
}

RK_INLINE bool unpack(layout *l, uint32_t shape, uint32_t n) {
    const uint32_t kernel = next_field(&shape, 4), route = next_field(&shape, 3);
    const int log_size = (int)next_field(&shape, 5);
    l->rounds = (int)next_field(&shape, 2);
    l->primes = next_field(&shape, 3);
    l->negacyclic = next_field(&shape, 1);
    l->wide_out = next_field(&shape, 1);
    if (kernel >= sizeof KERNELS / sizeof KERNELS[0] || route > ROUTE_KARATSUBA || log_size > 21)
        return false;

    l->kernel = KERNELS[kernel];
    l->route = (poly_route)route;
    l->n = n;
    l->size = (size_t)1 << log_size;
    l->parts = (size_t)1 << l->rounds;
    l->layers = log_size - l->rounds + (route == ROUTE_KARATSUBA);
    l->first_node = l->negacyclic && n == l->size && route != ROUTE_KARATSUBA;
    l->wide = route == ROUTE_CRT ? l->wide_out : l->kernel->residue_bytes == 8;

    if (!l->kernel->forward || l->rounds > log_size || (l->rounds > 0) != (route >= ROUTE_EARLY))
        return false;
    if (n != l->size && (2 * n > l->size || route == ROUTE_VALUES || route >= ROUTE_PTNTT))
        return false;
    if (route != ROUTE_CRT) return l->primes == 1;
    return l->kernel == &ntt_shoup32 && l->primes >= 1 && l->primes <= CRT_MAX_PRIMES;
}

bool layout_of(layout *l, uint32_t shape, uint32_t n) {
    if (!unpack(l, shape, n)) return false;
    const ntt_kernel *k = l->kernel;
    const size_t points = (size_t)1 << l->layers;
    /* Padding suits the widest vectors, so that sizes are the same on every target. */
    const size_t padding = NTT_TAIL_VECTORS * 32 >> __builtin_ctz(k->word_bytes);

    l->part_count = at_least(padding, points);
    l->part_bytes = l->part_count * k->coef_bytes;
    l->sum_bytes = l->parts * l->part_bytes;
    l->spectrum_bytes = l->route == ROUTE_PTNTT ? 2 * l->sum_bytes - l->part_bytes : l->sum_bytes;

    l->table_count = l->first_node ? points : points / 2;
    l->table_bytes = cache_lines((l->table_count + padding) * k->word_bytes);
    l->prime_bytes = cache_lines(sizeof(plan_prime)) + (k->has_companions ? 4 : 2) * l->table_bytes;
    l->plan_bytes = prime_at(l, l->primes) + (l->rounds ? l->part_bytes : 0);

    /* Without parts, the first factor's spectrum becomes the product. Without a change of
     * length or of the results' width, residues go straight into and out of a spectrum. */
    const bool paired = l->route >= ROUTE_IPTNTT;
    l->straight = l->route == ROUTE_DIRECT && n == l->part_count && l->wide == l->wide_out;
    const size_t residues =
        l->straight ? 0 : cache_lines(at_least(2 * NTT_STEP, l->size) * residue_bytes(l->wide));
    l->first_at = l->rounds ? l->sum_bytes : 0;
    l->second_at = l->first_at + l->primes * l->sum_bytes;
    l->parts_at = l->second_at + l->spectrum_bytes;
    l->residues_at = l->parts_at + (paired ? l->parts + 3 : l->rounds > 0) * l->part_bytes;
    l->spare_at = l->residues_at + residues;
    l->scratch_bytes =
        l->spare_at + (l->route == ROUTE_KARATSUBA ? 2 : l->route != ROUTE_DIRECT) * residues;
    return true;
}

void open_plan(ntt_plan *out, const uint8_t *plan, size_t prime, const layout *l) {
    rk_copy(&out->c, plan + prime_at(l, prime) + offsetof(plan_prime, c), sizeof out->c);
    out->forward = (ntt_direction){plan + table_at(l, prime, 0), plan + table_at(l, prime, 2),
                                   l->layers, l->first_node, out->c.forward_reductions};
    out->inverse = (ntt_direction){plan + table_at(l, prime, 1), plan + table_at(l, prime, 3),
                                   l->layers, l->first_node, out->c.inverse_reductions};
}

void load_part(uint8_t *part, const uint8_t *residues, size_t count, const layout *l) {
    const ntt_kernel *k = l->kernel;
    uint8_t few[NTT_STEP * 8];
    if (count < NTT_STEP) {
        rk_zero(few, sizeof few);
        residues = rk_copy(few, residues, count * k->residue_bytes);
        count = NTT_STEP;
    }
    const size_t filled = count * k->coef_bytes;
    if (k->load)
        k->load(part, residues, count);
    else if (part != residues)
        rk_copy(part, residues, filled);
    if (filled < l->part_bytes) rk_zero(part + filled, l->part_bytes - filled);
}
