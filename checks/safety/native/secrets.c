/* Runs each call with its own secrets and then with others, at the same addresses, for a tracer to
 * compare (see trace.h). What the first run declares public takes the place of what the others
 * declare, so their traces must be the same from end to end. */
#define RK_CHECK_TIMING
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ct.h"
#include "replay.h"
#include "trace.h"

static uint8_t declared[1 << 16];
static size_t declared_bytes;
static bool is_first;

void ct_declassify(RK_UNUSED public_value which, void *bytes, size_t length) {
    trace_mark(MARK_PAUSE, 0);
    if (length > 32) report("declares %zu bytes public, which is more than a seed", length);
    if (declared_bytes + length > sizeof declared) abort();
    uint8_t *kept = declared + declared_bytes;
    memcpy(is_first ? kept : bytes, is_first ? bytes : kept, length);
    declared_bytes += length;
    trace_mark(MARK_RESUME, 0);
}

RK_NOINLINE static int32_t run_traced(const recorded_call *call, int mark) {
    is_first = mark == MARK_RECORD;
    declared_bytes = 0;
    trace_mark(mark, 0);
    const int32_t status = call->operation->run(call->args, call->cpu);
    trace_mark(MARK_END, call->cpu);
    return status;
}

typedef enum { RANDOM, ZEROS, ONES, LAST_BYTE, CHANGES } change;

/* An early exit from a comparison shows when only the last byte differs. */
static void alter(uint8_t *bytes, size_t length, change how) {
    static uint64_t state = 1;
    if (how == ZEROS || how == ONES) memset(bytes, how == ONES ? 0xff : 0, length);
    if (how == LAST_BYTE && length) bytes[length - 1] ^= 0xff;
    for (size_t i = 0; how == RANDOM && i < length; i++) {
        state = state * 6364136223846793005 + 1442695040888963407;
        bytes[i] = (uint8_t)(state >> 56);
    }
}

void check(recorded_call *call) {
    const rk_operation *operation = call->operation;
    uint8_t *originals[RK_MAX_PARAMS] = {0};
    void *scratch = NULL;
    bool has_secret = false;
    for (size_t i = 0; i < operation->count; i++) {
        const rk_param *param = &operation->params[i];
        rk_arg *arg = &call->args[i];
        if (param->kind == RK_SCRATCH) arg->bytes = scratch = aligned_alloc(64, arg->value + 64);
        if (!is_read(param)) continue;
        originals[i] = memcpy(malloc(arg->value), arg->bytes, arg->value);
        has_secret |= param->secret;
    }

    const int32_t status = run_traced(call, MARK_RECORD);
    if (status != call->status) report("status %d, not the recorded %d", status, call->status);
    for (size_t i = 0; i < operation->count && status == 0; i++) {
        if (call->results[i] && memcmp(call->args[i].bytes, call->results[i], call->args[i].value))
            report("%s differs from the recording", operation->params[i].name);
    }

    const bool compares = has_secret && !getenv("RINGKEX_SURVEY");
    const change changes = !compares ? 0 : getenv("RINGKEX_QUICK") ? 1 : CHANGES;
    for (change how = 0; how < changes; how++) {
        for (size_t i = 0; i < operation->count; i++) {
            if (!originals[i]) continue;
            memcpy(call->args[i].bytes, originals[i], call->args[i].value);
            if (operation->params[i].secret) alter(call->args[i].bytes, call->args[i].value, how);
        }
        if (run_traced(call, MARK_COMPARE) != status) report("a secret status");
    }
    for (size_t i = 0; i < operation->count; i++) free(originals[i]);
    free(scratch);
}
