#include "replay.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../../native-node/cpu.h"

static FILE *file;
unsigned current_call;

void report(const char *format, ...) {
    va_list values;
    va_start(values, format);
    printf("%u ", current_call);
    vprintf(format, values);
    printf("\n");
    va_end(values);
}

static uint8_t *read_bytes(size_t length) {
    uint8_t *bytes = calloc(length, 1);
    if (fread(bytes, 1, length, file) != length) abort();
    return bytes;
}

static uint32_t read_number(void) {
    uint32_t number;
    if (fread(&number, sizeof number, 1, file) != 1) abort();
    return number;
}

static recorded_call read_call(void) {
    recorded_call call = {.operation = &rk_operations[read_number()]};
    call.status = (int32_t)read_number();
    for (size_t i = 0; i < call.operation->count; i++) {
        const rk_param *param = &call.operation->params[i];
        size_t length = call.args[i].value = read_number();
        if (is_read(param)) call.args[i].bytes = read_bytes(length);
        if (param->kind == RK_OUTPUT) call.args[i].bytes = calloc(length, 1);
        if (is_written(param)) call.results[i] = read_bytes(length);
    }
    return call;
}

/* replay FILE TARGET. The target "portable" gets no optional features, and "widest" gets only the
 * full set. Valgrind's CPU reports only the features that valgrind can run. */
int main(int count, char **arguments) {
    if (count != 3 || !(file = fopen(arguments[1], "rb"))) return 2;
    const rk_cpu present = strcmp(arguments[2], "portable") == 0 ? 0 : cpu_detect();
    for (uint32_t calls = read_number(); current_call < calls; current_call++) {
        const long start = ftell(file);
        recorded_call call = read_call();
        const rk_cpu all = present & call.operation->cpu;
        for (rk_cpu cpu = all;; cpu = next_subset(cpu, all)) {
            call.cpu = cpu;
            check(&call);
            if (!cpu || strcmp(arguments[2], "widest") == 0) break;
            if (fseek(file, start, SEEK_SET) != 0) abort();
            call = read_call();
        }
    }
    return 0;
}
