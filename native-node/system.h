/* What the addon needs from an operating system. Each has one file in system/. */
#ifndef RK_SYSTEM_H
#define RK_SYSTEM_H

#include "base.h"

/* These come from whichever C library the host process has, and neither sees a secret. On arm64,
 * where cpu_wipe_registers clears every register that they may use, so do memcpy, memmove and
 * memset. On x64 the addon has its own, in cpu/x64_memory.c. */
void *malloc(size_t size);
void free(void *memory);

enum { MAX_RANDOM_BYTES = 256, MAX_VARIABLE_BYTES = 256 };

/* Draws at most MAX_RANDOM_BYTES from the system's generator. False if it gave none. */
bool system_random(uint8_t *bytes, size_t length);

/* What to tell the user then. */
extern const char SYSTEM_NO_RANDOMNESS[];

/* An environment variable, which may have been copied to `room`, or NULL if it is not set. */
const char *system_variable(const char *name, char room[MAX_VARIABLE_BYTES]);

#endif
