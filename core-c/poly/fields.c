/* Vector lanes join neighbouring fields, again and again, until each fills more than half of a
 * 64-bit word. Only those words are shifted into place one by one. Unpacking goes backwards. */
#include "fields.h"

#include "residues.h"

#define VEC_PREFER_SCALAR
#include "../arith/modular.h"
#include "../vec/hold.h"

/* Moves the field that starts at bit `from` of each word to bit `to`, and keeps the `bits` bits
 * at the bottom. It may go up to a vector past the end. */
static void move_upper_fields(uint8_t *out, const uint8_t *x, size_t words, unsigned bits, int from,
                              int to) {
    const wide mask = wide_splat(((uint64_t)1 << bits) - 1);
    RK_NO_UNROLL
    for (size_t at = 0; at < 8 * words; at += sizeof(wide)) {
        const wide pair = wide_at(x + at);
        set_wide(out + at, u64_add(wide_and(pair, mask), wide_shl(wide_shr(pair, from), to)));
    }
}

void fields_pack(uint8_t *x, size_t count, unsigned bits) {
    uint8_t *spare = x + 4 * count;
    const uint8_t *words = x;
    for (; !fields_are_wide(bits); bits *= 2, words = spare) {
        if (words == spare) residues_copy(x, false, spare, true, count);
        count /= 2;
        move_upper_fields(spare, x, count, bits, 32, (int)bits);
    }

    uint64_t pending = 0;
    unsigned filled = 0;
    RK_NO_UNROLL
    for (size_t i = 0; i < count; i++) {
        const uint64_t word = load_u64(words + 8 * i);
        pending |= word << filled;
        if (filled + bits >= 64) {
            store_u64(x, pending);
            x += 8;
            pending = word >> 1 >> (63 - filled);
        }
        filled = (filled + bits) % 64;
    }
}

void fields_unpack(uint8_t *out, uint8_t *bytes, size_t count, unsigned bits) {
    /* The sampler's commonest width takes one pass. */
    if (bits == 16) {
        const v32 lower = v32_hold(0xffff);
        RK_NO_UNROLL
        for (size_t i = 0; i < count; i += V32_LANES)
            v32_store_bytes(out + 4 * i, v32_and(v32_load_widen((coef16 *)bytes + i), lower));
        return;
    }

    unsigned width = bits;
    for (; !fields_are_wide(width); width *= 2) count /= 2;

    const uint64_t mask = UINT64_MAX >> (64 - width);
    RK_NO_UNROLL
    for (size_t i = 0, at = 0; i < count; i++, at += width) {
        const uint8_t *first = bytes + at / 8;
        const uint64_t ninth = (uint64_t)first[8] << 1 << (63 - at % 8);
        store_u64(out + 8 * i, (load_u64(first) >> at % 8 | ninth) & mask);
    }

    while (width > bits) {
        width /= 2;
        move_upper_fields(width > bits ? bytes : out, out, count, width, (int)width, 32);
        count *= 2;
        if (width > bits) residues_copy(out, true, bytes, false, count);
    }
}
