/* One libFuzzer target over the whole operation table. An input is a short program of calls, which
 * runs on the portable core and on the AVX2 core, each under ASan and UBSan. seeds.mjs writes the
 * same format. Numbers are little-endian, and an input that ends early goes on as zeros.
 *
 *   call      u8 operation, then each of its numbers, then each of its buffers
 *   number    u8 odd to repeat the last number of this name; u32 value, folded into range
 *   buffer    u32 length, if the table allows any; then, if the operation reads it:
 *             u8 source; u8 link; u16 count and that many bytes; u8 patches, each u32 at, u8 xor
 *
 * A link takes an earlier output, each core its own, so that keys and plans are genuine although
 * their layouts differ. The cores must agree on whatever does not descend from a forged one. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "../native/replay.h"

enum { CORES = 2, MAX_CALLS = 8, MAX_BUFFERS = MAX_CALLS * RK_MAX_PARAMS, MAX_OPERATIONS = 256 };
enum { MAX_BYTES = 1 << 18, MAX_SCRATCH_BYTES = 1 << 22 };

/* After its literal bytes, a buffer goes on with zeros, ones or noise. */
enum { ZEROS, ONES, NOISE, LINK, SOURCES };

typedef struct {
    uint8_t *allocation[CORES], *bytes[CORES];
    size_t length[CORES];
    const char *layout; /* the name of an opaque buffer, or "" */
    bool forged;
} buffer;

static const rk_operation *tables[CORES];
static size_t operation_count;
static const char *opaque_names;
static unsigned long runs[MAX_OPERATIONS], agreements[MAX_OPERATIONS];

static struct {
    const uint8_t *next, *end;
    buffer buffers[MAX_BUFFERS], *outputs[MAX_BUFFERS];
    struct {
        const char *name;
        uint32_t value;
    } numbers[MAX_BUFFERS];
    size_t buffer_count, output_count, number_count;
} program;

static uint32_t take(size_t bytes) {
    uint32_t value = 0;
    for (size_t i = 0; i < bytes && program.next < program.end; i++)
        value |= (uint32_t)*program.next++ << 8 * i;
    return value;
}

static bool is_opaque(const rk_param *param) {
    char pattern[80];
    snprintf(pattern, sizeof pattern, " %s ", param->name);
    return strstr(opaque_names, pattern) != NULL;
}

static void fail(const rk_operation *operation, const char *name, const char *what) {
    fprintf(stderr, "FINDING: %s: %s %s\n", operation->name, name, what);
    abort();
}

static uint32_t take_number(const rk_param *param) {
    bool repeat = take(1) & 1;
    uint32_t value = take(4);
    for (size_t i = 0; repeat && i < program.number_count; i++)
        if (strcmp(program.numbers[i].name, param->name) == 0) value = program.numbers[i].value;
    if (value < param->min || value > param->max)
        value = param->min + value % (param->max - param->min + 1);
    program.numbers[program.number_count].name = param->name;
    return program.numbers[program.number_count++].value = value;
}

/* Each buffer ends at a red zone. On the second core it starts at an odd address, and holds other
 * bytes, so that a result which rests on uninitialised memory differs. */
static uint8_t unwritten(size_t core) { return core ? 0xd7 : 0x28; }

static void allocate(buffer *b, const rk_param *param) {
    for (size_t core = 0; core < CORES; core++) {
        size_t skew = param->kind == RK_SCRATCH ? 0 : core;
        if (posix_memalign((void **)&b->allocation[core], 64, skew + b->length[core])) abort();
        b->bytes[core] = memset(b->allocation[core] + skew, unwritten(core), b->length[core]);
    }
}

static void fill(buffer *b, uint32_t source, const buffer *link) {
    size_t count = take(2), left = (size_t)(program.end - program.next);
    if (count > left) count = left;
    for (size_t core = 0; core < CORES; core++) {
        uint8_t *bytes = b->bytes[core];
        size_t length = b->length[core];
        uint64_t noise = count;
        memset(bytes, source == ONES ? 0xff : 0, length);
        for (size_t i = 0; source == NOISE && i + 8 <= length; i += 8)
            store_u64(bytes + i, noise = noise * 6364136223846793005 + 1442695040888963407);
        memcpy(bytes, link ? link->bytes[core] : program.next,
               link || length < count ? length : count);
    }
    program.next += count;

    uint32_t patches = take(1) % 8;
    b->forged = strcmp(b->layout, link ? link->layout : "") != 0 || (link && link->forged) ||
                (*b->layout && patches);
    while (patches--) {
        uint32_t at = take(4), flip = take(1);
        for (size_t core = 0; core < CORES; core++)
            if (b->length[core]) b->bytes[core][at % b->length[core]] ^= (uint8_t)flip;
    }
}

/* NULL if the buffer would be too large to run often. */
static buffer *take_buffer(const rk_param *param, uint64_t size) {
    bool any = size == RK_ANY_SIZE;
    if (any) size = take(4) % MAX_BYTES;
    if (size > (param->kind == RK_SCRATCH ? MAX_SCRATCH_BYTES : MAX_BYTES)) return NULL;
    buffer *b = &program.buffers[program.buffer_count++];
    *b = (buffer){.length = {size, size}, .layout = is_opaque(param) ? param->name : ""};
    if (!is_read(param)) return allocate(b, param), b;

    uint32_t source = take(1) % SOURCES, index = take(1);
    const buffer *link = NULL;
    if (source == LINK && program.output_count)
        link = program.outputs[index % program.output_count];
    if (link && any) memcpy(b->length, link->length, sizeof b->length);
    if (link && memcmp(b->length, link->length, sizeof b->length) != 0) link = NULL;
    allocate(b, param);
    fill(b, source, link);
    return b;
}

static bool is_blank(const buffer *b, size_t core) {
    for (size_t i = 0; i < b->length[core]; i++)
        if (b->bytes[core][i] != 0 && b->bytes[core][i] != unwritten(core)) return false;
    return true;
}

static int32_t run_on(size_t core, size_t index, rk_arg *args, buffer **buffers) {
    const rk_operation *operation = &tables[core][index];
    for (size_t i = 0; i < operation->count; i++)
        if (buffers[i]) args[i] = (rk_arg){buffers[i]->bytes[core], buffers[i]->length[core]};
    int32_t status = operation->run(args);
    if (status < 0) fail(operation, "the status", "is negative");
    for (size_t i = 0; status && i < operation->count; i++) {
        const rk_param *param = &operation->params[i];
        if (param->kind == RK_OUTPUT && param->secret && !is_blank(buffers[i], core))
            fail(operation, param->name, "holds a secret after a failure");
    }
    return status;
}

/* False to end the program. */
static bool run_call(void) {
    size_t index = take(1) % operation_count;
    const rk_operation *operation = &tables[0][index];
    const rk_param *params = operation->params;
    rk_arg args[RK_MAX_PARAMS] = {0};
    buffer *buffers[RK_MAX_PARAMS] = {0};
    uint64_t sizes[RK_MAX_PARAMS];
    bool forged = false;
    for (size_t i = 0; i < operation->count; i++)
        if (params[i].kind == RK_NUMBER) args[i].value = take_number(&params[i]);
    operation->sizes(args, sizes);
    for (size_t i = 0; i < operation->count; i++) {
        if (params[i].kind == RK_NUMBER) continue;
        if (!(buffers[i] = take_buffer(&params[i], sizes[i]))) return false;
        forged |= buffers[i]->forged;
    }

    int32_t status = run_on(0, index, args, buffers), other = run_on(1, index, args, buffers);
    runs[index]++;
    if (status != other && !forged) fail(operation, "the status", "differs between the targets");
    if (status || other) return true;
    for (size_t i = 0; i < operation->count; i++) {
        if (!is_written(&params[i])) continue;
        buffer *b = program.outputs[program.output_count++] = buffers[i];
        b->forged = forged;
        if (!forged && !*b->layout && memcmp(b->bytes[0], b->bytes[1], b->length[0]))
            fail(operation, params[i].name, "differs between the targets");
    }
    agreements[index] += !forged;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    program.next = data, program.end = data + size;
    program.buffer_count = program.output_count = program.number_count = 0;
    for (int calls = 0; calls < MAX_CALLS && program.next < program.end && run_call();) calls++;
    for (size_t i = 0; i < program.buffer_count; i++)
        for (size_t core = 0; core < CORES; core++) free(program.buffers[i].allocation[core]);
    return 0;
}

static void print_totals(void) {
    for (size_t i = 0; i < operation_count; i++)
        printf("operation %s %lu %lu\n", tables[0][i].name, runs[i], agreements[i]);
    printf("seconds %.1f\n", (double)clock() / CLOCKS_PER_SEC);
}

/* The cores are shared libraries, since they define the same names. */
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    for (size_t core = 0; core < CORES; core++) {
        void *library = dlopen(getenv(core ? "FUZZ_AVX2" : "FUZZ_PORTABLE"), RTLD_NOW);
        if (!library) fprintf(stderr, "%s\n", dlerror()), exit(2);
        tables[core] = dlsym(library, "rk_operations");
        operation_count = *(const size_t *)dlsym(library, "rk_operation_count");
    }
    opaque_names = getenv("FUZZ_OPAQUE");
    return atexit(print_totals);
}
