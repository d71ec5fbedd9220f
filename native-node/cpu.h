/* What the addon needs from a CPU. Each has one file in cpu/, which is built without the core's
 * flags, so that it runs on any CPU of its kind. */
#ifndef RK_CPU_H
#define RK_CPU_H

#include "cpu_features.h"

/* NULL if this CPU and system run everything that the core is compiled for, or else the reason. */
const char *cpu_refusal(void);

/* The optional features that a supported CPU reports. */
rk_cpu cpu_detect(void);

/* Leaves nothing of a function that has returned in the registers of a supported CPU. `used` is the
 * optional features that the function was given. */
void cpu_wipe_registers(rk_cpu used);

#endif
