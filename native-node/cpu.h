/* What this CPU can run. Each architecture has one file that implements this. */
#ifndef RK_CPU_H
#define RK_CPU_H

#include "cpu_features.h"

/* Whether this CPU and operating system run everything that the core is compiled for. */
bool cpu_is_supported(void);

/* The optional features that a supported CPU reports. */
rk_cpu cpu_detect(void);

#endif
