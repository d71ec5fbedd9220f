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
    while (length < PROBE_BYTES && sscanf(arguments[2] + 2 * length, "%2hhx", in + length) == 1)
        length++;
    const double start = now();
    const size_t written = probe((uint32_t)atoi(arguments[1]), out, in, length);
    const double elapsed = now() - start;
    for (size_t i = 0; i < written; i++) printf("%02x", out[i]);
    printf(" %.0f", elapsed);
    return 0;
}
