/* Replays a file of recorded calls, which replay.mjs writes, through one check. */
#ifndef RK_TEST_REPLAY_H
#define RK_TEST_REPLAY_H

#include "ops/table.h"

typedef struct {
    const rk_operation *operation;
    rk_arg args[RK_MAX_PARAMS];
    const uint8_t *results[RK_MAX_PARAMS]; /* what was recorded, for each buffer that is written */
    int32_t status;
    rk_cpu cpu; /* the optional features to run it with */
} recorded_call;

/* Steps through every subset of `all`, from `all` itself down to none. */
RK_INLINE rk_cpu next_subset(rk_cpu subset, rk_cpu all) { return (subset - 1) & all; }

RK_INLINE bool is_read(const rk_param *param) {
    return param->kind == RK_INPUT || param->kind == RK_UPDATE || param->kind == RK_RANDOM;
}

RK_INLINE bool is_written(const rk_param *param) {
    return param->kind == RK_OUTPUT || param->kind == RK_UPDATE;
}

/* Each program defines this. It gets a fresh copy of each call for every subset of the optional
 * features that the operation can use and the CPU reports. */
void check(recorded_call *call);

/* Its number in the file. */
extern unsigned current_call;

/* Prints one line about the current call. */
__attribute__((format(printf, 1, 2))) void report(const char *format, ...);

#endif
