#ifndef RK_CPU_H
#define RK_CPU_H

#include <stdbool.h>

/* Whether this CPU and operating system run everything that the core is compiled for. */
bool cpu_is_supported(void);

#endif
