/* How secrets.c tells a tracer what to do. The tracers are stepper.c on x64, and a QEMU plugin on
 * arm64. */
#ifndef RK_TEST_TRACE_H
#define RK_TEST_TRACE_H

#include "cpu_features.h"

enum {
    MARK_RECORD,  /* start a trace, and keep it */
    MARK_COMPARE, /* start a trace, and compare it with the one that was kept */
    MARK_PAUSE,
    MARK_RESUME,
    MARK_END, /* end the trace, and report on it */
};

/* With MARK_END, `allowed` is the optional features that the call was given. */
void trace_mark(int mark, rk_cpu allowed);

#endif
