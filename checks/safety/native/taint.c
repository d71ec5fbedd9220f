/* Runs under valgrind with every secret marked undefined, so that memcheck reports each branch and
 * address that depends on one. */
#define RK_CHECK_TIMING
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

#include "ct.h"
#include "replay.h"

void ct_declassify(public_value which, void *bytes, size_t length) {
    VALGRIND_MAKE_MEM_DEFINED(bytes, length);
    report("public %d", (int)which);
    if (length > 32) report("declares %zu bytes public, which is more than a seed", length);
}

void check(recorded_call *call) {
    if (!RUNNING_ON_VALGRIND) abort();
    const rk_operation *operation = call->operation;
    void *scratch = NULL;
    for (size_t i = 0; i < operation->count; i++) {
        const rk_param *param = &operation->params[i];
        rk_arg *arg = &call->args[i];
        if (param->kind == RK_SCRATCH) arg->bytes = scratch = aligned_alloc(64, arg->value + 64);
        if (param->secret || param->kind == RK_OUTPUT)
            VALGRIND_MAKE_MEM_UNDEFINED(arg->bytes, arg->value);
    }

    unsigned errors = VALGRIND_COUNT_ERRORS;
    int32_t status = operation->run(call->args, call->cpu);
    if (VALGRIND_COUNT_ERRORS != errors) report("a secret branch or address");
    if (VALGRIND_CHECK_VALUE_IS_DEFINED(status)) report("a secret status");
    VALGRIND_MAKE_MEM_DEFINED(&status, sizeof status);

    /* Equal results show that this build took the paths that the recording did. */
    if (status != call->status) report("status %d, not the recorded %d", status, call->status);
    for (size_t i = 0; i < operation->count && status == 0; i++) {
        const rk_arg *arg = &call->args[i];
        if (!call->results[i]) continue;
        VALGRIND_MAKE_MEM_DEFINED(arg->bytes, arg->value);
        if (memcmp(arg->bytes, call->results[i], arg->value) != 0)
            report("%s differs from the recording", operation->params[i].name);
    }
    free(scratch);
}
