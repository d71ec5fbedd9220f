/* Random polynomials from ChaCha20's key stream. Users store seeds, so the way in which the stream
 * is read, which docs/polynomials.md gives, may never change. */
#include "../sym/chacha20_stream.h"
#include "entrywise.h"
#include "fields.h"
#include "poly_ops.h"

#define VEC_PREFER_SCALAR
#include "../arith/word64.h"
#include "../vec/hold.h"

/* How many fields of the stream are read at once. */
enum { CHUNK = 512 };

typedef struct {
    uint8_t fields[8 * CHUNK];
    /* Free for other uses once its fields are read. */
    uint8_t bytes[8 * CHUNK + CHACHA_STREAM_SLACK];
    chacha_stream stream;
    size_t position;
    modulus moduli[];
} sampler;

_Static_assert(sizeof(sampler) <= SAMPLER_BYTES && sizeof(modulus) <= 24, "the scratch holds it");

RK_INLINE size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Reads at least `count` fields, and does not move the position. */
static void read_fields(sampler *s, size_t count, unsigned bits) {
    count = whole_field_blocks(count);
    uint8_t *bytes = chacha_stream_read(s->bytes, &s->stream, s->position, count / 8 * bits);
    fields_unpack(s->fields, bytes, count, bits);
}

/* Copies the candidates that are below q, and returns how many they are. */
RK_INLINE size_t keep_residues(uint8_t *out, const uint8_t *x, bool is_wide, size_t count,
                               uint64_t q) {
    const uint64_t mask = UINT64_MAX >> (64 - residue_bits(q));
    size_t kept = 0;
    RK_NO_UNROLL
    for (size_t i = 0; i < count; i++) {
        const uint64_t candidate = residue_at(x, i, is_wide) & mask;
        size_t is_residue = candidate <= q - 1;
        set_residue(out, kept, is_wide, candidate);
        ct_declassify(PUBLIC_SAMPLE_KEPT, &is_residue, sizeof is_residue);
        kept += is_residue;
    }
    return kept;
}

/* It looks at no more candidates than it still needs, so the next prime's start where these end. */
static void uniform(uint8_t *out, bool is_wide, size_t n, uint64_t q, sampler *s) {
    const unsigned bytes = (residue_bits(q) + 7) / 8;
    const bool are_wide = fields_are_wide(8 * bytes);
    for (size_t used = 0, read = 0; n > 0;) {
        if (used == read) {
            /* More than half of the candidates are kept. */
            read = least(2 * n, CHUNK);
            read_fields(s, read, 8 * bytes);
            used = 0;
        }
        const size_t count = least(read - used, n);
        const uint8_t *x = s->fields + used * residue_bytes(are_wide);
        const size_t kept = are_wide ? keep_residues(s->bytes, x, true, count, q)
                                     : keep_residues(s->bytes, x, false, count, q);
        residues_copy(out, is_wide, s->bytes, are_wide, kept);
        s->position += count * bytes;
        used += count;
        out += kept * residue_bytes(is_wide);
        n -= kept;
    }
}

/* This and `binomial` leave `count` signed words in s->fields. */
static void ternary(sampler *s, size_t count) {
    const uint8_t *x = chacha_stream_read(s->bytes, &s->stream, s->position, 4 * count);
    const v32 one = v32_hold(1), three = v32_hold(3);
    RK_NO_UNROLL
    for (size_t at = 0; at < 4 * count; at += sizeof(v32)) {
        const v32 third = v32_mul_high_unsigned(v32_load_bytes(x + at), three);
        v32_store_bytes(s->fields + at, v32_sub_wrap(third, one));
    }
    s->position += 4 * count;
}

/* sums += the ones in each word of x, once the bits of `flip` are flipped. */
static RK_NOINLINE void add_ones(uint8_t *sums, const uint8_t *x, size_t count, uint32_t flip) {
    const v32 flipped = v32_splat((int32_t)flip), fives = v32_hold(0x55555555);
    const v32 threes = v32_hold(0x33333333), nibbles = v32_hold(0x0f0f0f0f);
    const v32 each_byte = v32_hold(0x01010101);
    RK_NO_UNROLL
    for (size_t at = 0; at < 4 * count; at += sizeof(v32)) {
        v32 a = v32_xor(v32_load_bytes(x + at), flipped);
        a = v32_sub_wrap(a, v32_and(v32_shr_unsigned(a, 1), fives));
        a = v32_add_wrap(v32_and(a, threes), v32_and(v32_shr_unsigned(a, 2), threes));
        a = v32_and(v32_add_wrap(a, v32_shr_unsigned(a, 4)), nibbles);
        a = v32_shr_unsigned(v32_mul_wrap(a, each_byte), 24);
        v32_store_bytes(sums + at, v32_add_wrap(v32_load_bytes(sums + at), a));
    }
}

/* To subtract the ones of the second eta bits is to add their zeros, and then subtract eta. */
static void binomial(sampler *s, size_t count, unsigned eta) {
    const uint64_t flip = (((uint64_t)1 << eta) - 1) << eta;
    const bool are_wide = fields_are_wide(2 * eta);
    read_fields(s, count, 2 * eta);
    if (are_wide)
        residues_unzip(s->bytes, s->fields, false, 2 * count);
    else
        rk_copy(s->bytes, s->fields, 4 * count);
    entries_fill(s->fields, 0, count, false, 0 - (uint64_t)eta);
    add_ones(s->fields, s->bytes, count, (uint32_t)flip);
    if (are_wide) add_ones(s->fields, s->bytes + 4 * count, count, (uint32_t)(flip >> 32));
    s->position += count / 4 * eta;
}

int32_t rk_poly_sample(uint32_t kind, uint32_t eta, uint32_t nonce_low, uint32_t nonce_high,
                       uint32_t n, uint32_t count, uint32_t is_wide, const uint8_t *moduli,
                       const uint8_t *seed, uint8_t *out, uint8_t *scratch) {
    if ((kind == SAMPLE_BINOMIAL) != (eta > 0)) return POLY_MALFORMED;
    sampler *s = (sampler *)scratch;
    for (size_t i = 0; i < count; i++) {
        const uint64_t q = load_u64(moduli + 8 * i);
        if (q == 1 || fields_are_wide(residue_bits(q)) > is_wide) return POLY_MALFORMED;
        s->moduli[i] = plain_modulus(q);
    }
    rk_copy(s->stream.key, seed, sizeof s->stream.key);
    store_u32(s->stream.nonce, kind | eta << 8);
    store_u32(s->stream.nonce + 4, nonce_low);
    store_u32(s->stream.nonce + 8, nonce_high);
    s->position = 0;

    const size_t size = residue_bytes(is_wide);
    if (kind == SAMPLE_UNIFORM) {
        for (size_t i = 0; i < count; i++)
            uniform(out + i * n * size, is_wide, n, s->moduli[i].q, s);
        return 0;
    }
    for (size_t at = 0; at < n; at += CHUNK) {
        const operand small = {s->fields, least(n - at, CHUNK), KIND_I32};
        if (kind == SAMPLE_TERNARY)
            ternary(s, whole_field_blocks(small.count));
        else
            binomial(s, whole_field_blocks(small.count), eta);
        for (size_t i = 0; i < count; i++)
            residues_reduce(out + (i * n + at) * size, is_wide, small.count, &small, &s->moduli[i]);
    }
    return 0;
}
