/* Reads a fuzz input as a short program of calls. seeds.mjs writes the same format. Numbers are
 * little-endian, and an input that ends early goes on as zeros.
 *
 *   call      u8 operation, a value for each of its numbers, then each of its buffers
 *   value     u8 source, u8 index, u32 x: either x, or an earlier number shifted left by x, or
 *             word x of an earlier buffer; so one change of n reaches every size that it decides
 *   buffer    a value for its length, if the table allows any; then, if the operation reads it:
 *             u8 source, u8 index, u16 count and that many bytes, u8 patches, each u32 at, u8 xor
 *
 * A buffer may be a link to an earlier one. Each core then gets its own, so that keys and plans
 * are genuine although their layouts differ. One that is made up or patched is forged. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../native/replay.h"
#include "rings.h"

enum { CORES = 2, MAX_CALLS = 8, MAX_ARGS = MAX_CALLS * RK_MAX_PARAMS };
enum { MAX_BYTES = 1 << 18, MAX_SCRATCH_BYTES = 1 << 21 };

enum { LITERAL, NUMBER, WORD, VALUE_SOURCES };

/* After its literal bytes, a buffer goes on with zeros, ones or noise. */
enum { ZEROS, ONES, NOISE, LINK, BUFFER_SOURCES };

typedef struct {
    uint8_t *allocation[CORES], *bytes[CORES];
    size_t length;
    const char *layout; /* the name of an opaque buffer, or "" */
    bool forged;
} buffer;

typedef struct {
    const rk_param *param;
    uint32_t value;
} number;

static struct {
    const uint8_t *next, *end;
    buffer buffers[MAX_ARGS];
    number numbers[MAX_ARGS];
    size_t buffer_count, number_count, plans;
    bool mixes_rings;
} program;

static uint32_t take(size_t bytes) {
    uint32_t value = 0;
    for (size_t i = 0; i < bytes && program.next < program.end; i++)
        value |= (uint32_t)*program.next++ << 8 * i;
    return value;
}

static uint32_t take_value(void) {
    uint32_t source = take(1) % VALUE_SOURCES, index = take(1), x = take(4);
    if (source == NUMBER && index < program.number_count)
        return program.numbers[index].value << x % 4;
    if (source == WORD && index < program.buffer_count && x < program.buffers[index].length / 4)
        return load_u32(program.buffers[index].bytes[CORES - 1] + 4 * x);
    return x;
}

static uint32_t take_number(const rk_param *param) {
    uint32_t value = take_value();
    if (value < param->min || value > param->max)
        value = param->min + value % (param->max - param->min + 1);
    for (const number *old = program.numbers; old < program.numbers + program.number_count; old++) {
        if (names_the_ring(param) && is_named(old->param, param->name) && old->value != value)
            program.mixes_rings = true;
    }
    program.numbers[program.number_count++] = (number){param, value};
    return value;
}

static uint8_t unwritten(size_t core) { return core ? 0xd7 : 0x28; }

/* Each buffer ends at a red zone. On the second core it starts at an odd address, and holds other
 * bytes, so that a result which rests on uninitialised memory differs. */
static void allocate(buffer *b, const rk_param *param) {
    for (size_t core = 0; core < CORES; core++) {
        size_t skew = param->kind == RK_SCRATCH ? 0 : core;
        if (posix_memalign((void **)&b->allocation[core], 64, skew + b->length)) abort();
        b->bytes[core] = memset(b->allocation[core] + skew, unwritten(core), b->length);
    }
}

static void fill(buffer *b, const rk_param *param, size_t earlier) {
    uint32_t source = take(1) % BUFFER_SOURCES, index = take(1);
    size_t count = take(2), left = (size_t)(program.end - program.next);
    if (count > left) count = left;
    const buffer *link = source == LINK && index < earlier ? &program.buffers[index] : NULL;
    if (link && link->length != b->length) link = NULL;

    for (size_t core = 0; core < CORES; core++) {
        uint8_t *bytes = memset(b->bytes[core], source == ONES ? 0xff : 0, b->length);
        uint64_t noise = count;
        for (size_t i = 0; source == NOISE && i + 8 <= b->length; i += 8)
            store_u64(bytes + i, noise = noise * 6364136223846793005 + 1442695040888963407);
        if (link) memcpy(bytes, link->bytes[core], b->length);
        if (!link) memcpy(bytes, program.next, count < b->length ? count : b->length);
        if (is_named(param, "setup")) complete_setup(bytes);
    }
    program.next += count;

    /* A running sum starts as zeros. */
    bool fresh = param->kind == RK_UPDATE && source == ZEROS && count == 0;
    b->forged = link ? link->forged || strcmp(b->layout, link->layout) : *b->layout && !fresh;
    for (uint32_t patches = take(1) % 8; patches > 0; patches--) {
        uint32_t at = take(4), flip = take(1);
        for (size_t core = 0; core < CORES && b->length; core++)
            b->bytes[core][at % b->length] ^= (uint8_t)flip;
        b->forged |= *b->layout || is_named(param, "setup");
    }
}

/* NULL if the buffer would be too large to run often. */
static buffer *take_buffer(const rk_param *param, uint64_t size, const char *layout) {
    if (size == RK_ANY_SIZE) size = take_value();
    if (size > (param->kind == RK_SCRATCH ? MAX_SCRATCH_BYTES : MAX_BYTES)) return NULL;
    buffer *b = &program.buffers[program.buffer_count];
    *b = (buffer){.length = size, .layout = layout, .forged = true /* until it is written */};
    allocate(b, param);
    if (is_read(param)) fill(b, param, program.buffer_count);
    program.buffer_count++;
    if (param->kind == RK_OUTPUT && is_named(param, "plan") && program.plans++)
        program.mixes_rings = true;
    return b;
}
