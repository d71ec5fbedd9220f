/* One libFuzzer target over the whole operation table. Each call runs on the portable core and on
 * the AVX2 core, both under ASan and UBSan. They must agree on every status and output, except
 * opaque ones and those that descend from a forged key or plan. The AVX2 core must also agree with
 * itself on every subset of the optional features that the operation can use.
 *
 * The portable core cannot run a shape for AVX-512. There the other core runs twice, on buffers
 * with other alignments and other leftovers, and must refuse the shape without the feature. */
#include <dlfcn.h>
#include <time.h>

#include "../../../native-node/cpu.h"
#include "program.h"

enum { MAX_OPERATIONS = 256 };

static const rk_operation *tables[CORES];
static size_t operation_count;
static const char *opaque_names;
static rk_cpu present;
static double cpu_seconds;
static unsigned long runs[MAX_OPERATIONS], agreements[MAX_OPERATIONS];

static void fail(const rk_operation *operation, const char *name, const char *what) {
    fprintf(stderr, "FINDING: %s: %s %s\n", operation->name, name, what);
    abort();
}

static const char *layout_of(const rk_param *params, const rk_arg *args, size_t i) {
    char pattern[80];
    snprintf(pattern, sizeof pattern, " %s ", params[i].name);
    if (strstr(opaque_names, pattern)) return params[i].name;
    return is_prepared(params, args, i) ? "prepared" : "";
}

static bool is_blank(const buffer *b, size_t core) {
    for (size_t i = 0; i < b->length; i++)
        if (b->bytes[core][i] != 0 && b->bytes[core][i] != unwritten(core)) return false;
    return true;
}

/* Runs on the buffers of `core`. Only the AVX2 core's code takes optional features. */
static int32_t run_on(size_t core, size_t index, rk_arg *args, buffer **buffers, rk_cpu cpu) {
    const rk_operation *operation = &tables[core || cpu][index];
    for (size_t i = 0; i < operation->count; i++)
        if (buffers[i]) args[i] = (rk_arg){buffers[i]->bytes[core], buffers[i]->length};
    int32_t status = operation->run(args, cpu);
    if (status < 0) fail(operation, "the status", "is negative");
    for (size_t i = 0; status && i < operation->count; i++) {
        const rk_param *param = &operation->params[i];
        if (param->kind == RK_OUTPUT && param->secret && !is_blank(buffers[i], core))
            fail(operation, param->name, "holds a secret after a failure");
    }
    return status;
}

/* Copies what the AVX2 core holds in each buffer that the operation writes. */
static void save(uint8_t **copies, const rk_operation *operation, buffer **buffers) {
    for (size_t i = 0; i < operation->count; i++) {
        if (!is_written(&operation->params[i])) continue;
        copies[i] =
            memcpy(malloc(buffers[i]->length + 1), buffers[i]->bytes[1], buffers[i]->length);
    }
}

static int32_t run_on_each_cpu(size_t index, rk_arg *args, buffer **buffers) {
    const rk_operation *operation = &tables[1][index];
    const rk_cpu all = present & operation->cpu;
    if (!all) return run_on(1, index, args, buffers, 0);

    uint8_t *before[RK_MAX_PARAMS] = {0}, *after[RK_MAX_PARAMS] = {0};
    save(before, operation, buffers);
    const int32_t status = run_on(1, index, args, buffers, all);
    save(after, operation, buffers);
    for (rk_cpu cpu = all; cpu;) {
        cpu = next_subset(cpu, all);
        for (size_t i = 0; i < operation->count; i++)
            if (before[i]) memcpy(buffers[i]->bytes[1], before[i], buffers[i]->length);
        if (run_on(1, index, args, buffers, cpu) != status)
            fail(operation, "the status", "depends on the CPU's features");
        for (size_t i = 0; i < operation->count && status == 0; i++) {
            if (after[i] && memcmp(buffers[i]->bytes[1], after[i], buffers[i]->length))
                fail(operation, operation->params[i].name, "depends on the CPU's features");
        }
    }
    for (size_t i = 0; i < operation->count; i++) {
        free(before[i]);
        free(after[i]);
    }
    return status;
}

static void run_at512(int32_t statuses[CORES], size_t index, rk_arg *args, buffer **buffers) {
    if (run_on(1, index, args, buffers, 0) != POLY_MALFORMED)
        fail(&tables[1][index], "the shape", "is accepted without AVX-512");
    for (size_t core = 0; core < CORES; core++)
        statuses[core] = run_on(core, index, args, buffers, present & CPU_AVX512);
}

/* False to end the program. */
static bool run_call(void) {
    size_t index = take(1) % operation_count;
    const rk_operation *operation = &tables[0][index];
    const rk_param *params = operation->params;
    rk_arg args[RK_MAX_PARAMS] = {0};
    buffer *buffers[RK_MAX_PARAMS] = {0};
    uint64_t sizes[RK_MAX_PARAMS];
    bool forged = false, plans = false;
    for (size_t i = 0; i < operation->count; i++)
        if (params[i].kind == RK_NUMBER) args[i].value = take_number(&params[i]);
    operation->sizes(args, sizes);
    for (size_t i = 0; i < operation->count; i++) {
        if (params[i].kind == RK_NUMBER) continue;
        buffers[i] = take_buffer(&params[i], sizes[i], layout_of(params, args, i));
        if (!buffers[i]) return false;
        forged |= (is_read(&params[i]) && buffers[i]->forged) || program.mixes_rings;
        forged |= !fits_its_words(params, args, i, buffers[i]->bytes[0]);
        plans |= params[i].kind == RK_OUTPUT && is_from_planner(&params[i]);
    }

    int32_t statuses[CORES];
    if (is_at512(params, args)) {
        run_at512(statuses, index, args, buffers);
    } else {
        statuses[0] = run_on(0, index, args, buffers, 0);
        statuses[1] = run_on_each_cpu(index, args, buffers);
    }
    if (statuses[0] != statuses[1] && !forged && !plans)
        fail(operation, "the status", "differs between the targets");
    bool comparable = statuses[0] == 0 && statuses[1] == 0 && !forged;
    for (size_t i = 0; i < operation->count; i++) {
        buffer *b = buffers[i];
        if (!is_written(&params[i])) continue;
        b->forged = !comparable;
        if (comparable && !*b->layout && memcmp(b->bytes[0], b->bytes[1], b->length))
            fail(operation, params[i].name, "differs between the targets");
    }
    runs[index]++;
    agreements[index] += comparable;
    return true;
}

static void print_totals(void) {
    for (size_t i = 0; i < operation_count; i++)
        printf("operation %s %lu %lu\n", tables[0][i].name, runs[i], agreements[i]);
    printf("seconds %.1f\n", (double)clock() / CLOCKS_PER_SEC);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* libFuzzer's own limit counts wall-clock time, which a busy machine inflates. */
    if (cpu_seconds > 0 && (double)clock() >= cpu_seconds * CLOCKS_PER_SEC) {
        print_totals();
        fflush(stdout);
        _Exit(0);
    }
    program.next = data, program.end = data + size;
    program.buffer_count = program.number_count = program.plans = program.mixes_rings = 0;
    for (int calls = 0; calls < MAX_CALLS && program.next < program.end && run_call();) calls++;
    for (size_t i = 0; i < program.buffer_count; i++)
        for (size_t core = 0; core < CORES; core++) free(program.buffers[i].allocation[core]);
    return 0;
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
    present = cpu_detect();
    opaque_names = getenv("FUZZ_OPAQUE");
    cpu_seconds = atof(getenv("FUZZ_SECONDS"));
    return atexit(print_totals);
}
