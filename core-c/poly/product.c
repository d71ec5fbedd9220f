/* Products in a ring: from the caller's integers to spectra, and from a sum of products back. */
#include "parts.h"
#include "poly_ops.h"

typedef struct {
    layout l;
    modulus m;
    const uint8_t *plan;
    uint8_t *scratch;
} context;

static bool open_context(context *x, uint32_t shape, uint32_t n, const uint8_t *plan,
                         size_t plan_length, uint8_t *scratch, size_t scratch_length) {
    if (!layout_of(&x->l, shape, n) || x->l.route == ROUTE_VALUES) return false;
    if (plan_length != x->l.plan_bytes || scratch_length < x->l.scratch_bytes) return false;
    rk_copy(&x->m, plan, sizeof x->m);
    x->plan = plan, x->scratch = scratch;
    return true;
}

/* `crt` multiplies integers, so it reduces them modulo q first, into the scratch memory at `at`. */
static bool open_factor(operand *f, uint32_t kind, const uint8_t *bytes, size_t length, size_t at,
                        const context *x) {
    const layout *l = &x->l;
    *f = (operand){bytes, length >> (kind >> 1), kind};
    if (kind == KIND_PREPARED) return length == l->primes * l->spectrum_bytes;
    if (f->count > l->n) return false;
    if (l->route == ROUTE_CRT) {
        residues_reduce(x->scratch + at, l->wide, f->count, f, &x->m);
        f->bytes = x->scratch + at, f->kind = l->wide ? KIND_U64 : KIND_U32;
    }
    return true;
}

/* Rotates the bits of each index, so that the parts by index are consecutive, or back again.
 * Returns which of the two buffers holds the result. */
static uint8_t *sort_parts(uint8_t *residues, uint8_t *spare, bool split, const layout *l) {
    for (int round = 0; round < l->rounds; round++) {
        uint8_t *from = residues;
        (split ? residues_unzip : residues_zip)(spare, from, l->wide, l->size);
        residues = spare, spare = from;
    }
    return residues;
}

/* PtNTT's further parts: z times part j, which moves each coefficient up and the last one round. */
static void load_shifted_parts(uint8_t *spectrum, const uint8_t *residues, uint8_t *spare,
                               const context *x) {
    const layout *l = &x->l;
    const size_t count = l->size >> l->rounds, width = residue_bytes(l->wide);
    const uint8_t zero[8] = {0};
    for (size_t j = 1; j < l->parts; j++) {
        const uint8_t *part = residues + j * count * width;
        residues_add(spare, zero, part + (count - 1) * width, l->negacyclic, l->wide, 1, &x->m);
        rk_copy(spare + width, part, (count - 1) * width);
        load_part(spectrum + (l->parts - 1 + j) * l->part_bytes, spare, count, l);
    }
}

/* Returns the factor's spectrum for one prime, computing it in `room` unless it is prepared. */
static const uint8_t *spectrum_of(const operand *f, bool second, uint8_t *room, size_t prime,
                                  const ntt_plan *transform, const context *x) {
    const layout *l = &x->l;
    const ntt_kernel *k = l->kernel;
    if (f->kind == KIND_PREPARED) return f->bytes + prime * l->spectrum_bytes;

    modulus m;
    rk_copy(&m, x->plan + prime_at(l, prime), sizeof m);
    if (l->straight && k->word_bytes == 2) {
        residues_reduce_short(room, l->size, f, &m);
        k->forward(room, transform);
        return room;
    }
    uint8_t *first = x->scratch + l->residues_at, *spare = x->scratch + l->spare_at;
    uint8_t *residues = l->rounds || k->word_bytes < k->residue_bytes ? first : room;
    residues_reduce(residues, k->residue_bytes == 8, l->size, f, &m);
    if (l->route != ROUTE_KARATSUBA) residues = sort_parts(residues, spare, true, l);

    const size_t count = l->size >> l->rounds;
    size_t parts = l->parts;
    for (size_t i = 0; i < parts; i++)
        load_part(room + i * l->part_bytes, residues + i * count * k->residue_bytes, count, l);
    if (second && l->route == ROUTE_PTNTT) {
        load_shifted_parts(room, residues, residues == first ? spare : first, x);
        parts = 2 * parts - 1;
    }
    for (size_t i = 0; i < parts; i++) k->forward(room + i * l->part_bytes, transform);
    return room;
}

/* sum = a * b, or sum += a * b, for one prime. */
static void multiply_prime(uint8_t *sum, const operand f[2], bool accumulate, size_t prime,
                           const ntt_plan *transform, const context *x) {
    const layout *l = &x->l;
    uint8_t *room = x->scratch + l->first_at + prime * l->sum_bytes;
    const uint8_t *a = spectrum_of(&f[0], false, room, prime, transform, x);
    const uint8_t *b = spectrum_of(&f[1], true, x->scratch + l->second_at, prime, transform, x);
    multiply_parts(sum, a, b, accumulate, x->plan + z_at(l), x->scratch + l->parts_at,
                   &transform->c, l);
}

/* Inverts the parts of `sum` into consecutive arrays of residues, which may be the part itself. */
static void invert_parts(uint8_t *residues, uint8_t *sum, const ntt_plan *transform,
                         const layout *l) {
    const ntt_kernel *k = l->kernel;
    const size_t count = (size_t)1 << l->layers, bytes = count * k->residue_bytes;
    for (size_t i = 0; i < l->parts; i++) {
        uint8_t *part = sum + i * l->part_bytes, few[NTT_STEP * 8];
        k->inverse(part, transform);
        if (count >= NTT_STEP) {
            k->store(residues + i * bytes, part, count, &transform->c);
        } else {
            k->store(few, part, NTT_STEP, &transform->c);
            rk_copy(residues + i * bytes, few, bytes);
        }
    }
}

/* Each block's product is twice its length, and spills into the next block. Zhu et al. shift in
 * the transform domain, where the last spill would wrap with the wrong sign. */
static void overlap_blocks(uint8_t *out, const uint8_t *products, const context *x) {
    const layout *l = &x->l;
    const size_t count = l->size >> l->rounds, bytes = count * residue_bytes(l->wide);
    for (size_t s = 0; s < l->parts; s++) {
        const uint8_t *spill = products + (2 * (s ? s : l->parts) - 1) * bytes;
        residues_add(out + s * bytes, products + 2 * s * bytes, spill, s == 0 && l->negacyclic,
                     l->wide, count, &x->m);
    }
}

/* Inverts one prime's sum, at the start of the scratch memory. The last prime writes the result. */
static void finish_prime(uint8_t *out, size_t prime, const ntt_plan *transform, const context *x) {
    const layout *l = &x->l;
    uint8_t *sum = x->scratch + prime * l->sum_bytes;
    uint8_t *residues = x->scratch + l->residues_at, *spare = x->scratch + l->spare_at;
    const bool wrapped = l->n == l->size;
    if (wrapped && l->n >= NTT_STEP && l->wide == l->wide_out && !l->rounds) residues = out;

    if (l->route == ROUTE_CRT) {
        invert_parts(sum, sum, transform, l);
        if (prime + 1 < l->primes) return;
        crt_constants crt;
        rk_copy(&crt, x->plan + offsetof(plan_header, crt), sizeof crt);
        const size_t count = ((wrapped ? l->n : 2 * l->n) + NTT_STEP - 1) / NTT_STEP * NTT_STEP;
        crt_combine(residues, l->wide, x->scratch, l->sum_bytes, count, l->primes, &crt, x->m.q);
    } else if (l->route == ROUTE_KARATSUBA) {
        invert_parts(spare, sum, transform, l);
        overlap_blocks(residues, spare, x);
    } else {
        invert_parts(residues, sum, transform, l);
        residues = sort_parts(residues, spare, false, l);
    }
    if (!wrapped) {
        const uint8_t *upper = residues + l->n * residue_bytes(l->wide);
        residues_add(residues, residues, upper, l->negacyclic, l->wide, l->n, &x->m);
    }
    if (residues != out) residues_copy(out, l->wide_out, residues, l->wide, l->n);
}

RK_INLINE bool is_result(size_t length, const context *x) {
    return length == x->l.n * residue_bytes(x->l.wide_out);
}

int32_t rk_poly_multiply(uint32_t shape, uint32_t n, uint32_t work, const uint8_t *plan,
                         size_t plan_length, uint32_t a_kind, const uint8_t *a, size_t a_length,
                         uint32_t b_kind, const uint8_t *b, size_t b_length, uint8_t *out,
                         size_t out_length, uint8_t *scratch) {
    context x;
    operand f[2];
    if (!open_context(&x, shape, n, plan, plan_length, scratch, work) ||
        !is_result(out_length, &x) ||
        !open_factor(&f[0], a_kind, a, a_length, x.l.residues_at, &x) ||
        !open_factor(&f[1], b_kind, b, b_length, x.l.spare_at, &x))
        return POLY_MALFORMED;
    for (size_t i = 0; i < x.l.primes; i++) {
        ntt_plan transform;
        open_plan(&transform, plan, i, &x.l);
        multiply_prime(scratch + i * x.l.sum_bytes, f, false, i, &transform, &x);
        finish_prime(out, i, &transform, &x);
    }
    return 0;
}

int32_t rk_poly_prepare(uint32_t shape, uint32_t n, uint32_t work, const uint8_t *plan,
                        size_t plan_length, uint32_t a_kind, const uint8_t *a, size_t a_length,
                        uint8_t *prepared, size_t prepared_length, uint8_t *scratch) {
    context x;
    operand f;
    if (!open_context(&x, shape, n, plan, plan_length, scratch, work) ||
        prepared_length != x.l.primes * x.l.spectrum_bytes ||
        !open_factor(&f, a_kind, a, a_length, x.l.residues_at, &x))
        return POLY_MALFORMED;
    for (size_t i = 0; i < x.l.primes; i++) {
        ntt_plan transform;
        open_plan(&transform, plan, i, &x.l);
        spectrum_of(&f, true, prepared + i * x.l.spectrum_bytes, i, &transform, &x);
    }
    return 0;
}

int32_t rk_poly_accumulate(uint32_t shape, uint32_t n, uint32_t work, const uint8_t *plan,
                           size_t plan_length, uint32_t a_kind, const uint8_t *a, size_t a_length,
                           uint32_t b_kind, const uint8_t *b, size_t b_length, uint8_t *sum_state,
                           size_t sum_state_length, uint8_t *scratch) {
    context x;
    operand f[2];
    if (!open_context(&x, shape, n, plan, plan_length, scratch, work) ||
        sum_state_length != x.l.primes * x.l.sum_bytes ||
        !open_factor(&f[0], a_kind, a, a_length, x.l.residues_at, &x) ||
        !open_factor(&f[1], b_kind, b, b_length, x.l.spare_at, &x))
        return POLY_MALFORMED;
    for (size_t i = 0; i < x.l.primes; i++) {
        ntt_plan transform;
        open_plan(&transform, plan, i, &x.l);
        multiply_prime(sum_state + i * x.l.sum_bytes, f, true, i, &transform, &x);
    }
    return 0;
}

int32_t rk_poly_finish(uint32_t shape, uint32_t n, uint32_t work, const uint8_t *plan,
                       size_t plan_length, const uint8_t *sum_state, size_t sum_state_length,
                       uint8_t *out, size_t out_length, uint8_t *scratch) {
    context x;
    if (!open_context(&x, shape, n, plan, plan_length, scratch, work) ||
        !is_result(out_length, &x) || sum_state_length != x.l.primes * x.l.sum_bytes)
        return POLY_MALFORMED;
    rk_copy(scratch, sum_state, sum_state_length);
    for (size_t i = 0; i < x.l.primes; i++) {
        ntt_plan transform;
        open_plan(&transform, plan, i, &x.l);
        finish_prime(out, i, &transform, &x);
    }
    return 0;
}
