/* Takes a step's number and its input in hex. Prints its output in hex, and the nanoseconds. */
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

int main(int count, char **arguments) {
    static uint8_t in[PROBE_BYTES] RK_ALIGNED, out[PROBE_BYTES] RK_ALIGNED;
    size_t length = 0;
    if (count != 3) return 2;
    for (const char *hex = arguments[2]; length < PROBE_BYTES && hex[0] && hex[1]; hex += 2)
        in[length++] = (uint8_t)strtoul((char[]){hex[0], hex[1], 0}, NULL, 16);
    const double start = now();
    const size_t written = probe((uint32_t)atoi(arguments[1]), out, in, length);
    const double elapsed = now() - start;
    for (size_t i = 0; i < written; i++) printf("%02x", out[i]);
    printf(" %.0f", elapsed);
    return 0;
}
