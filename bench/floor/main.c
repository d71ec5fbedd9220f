/* Answers each line "time singly COUNT" or "time in_lanes COUNT" with milliseconds. */
#include "permute.h"
#include <stdio.h>
#include <string.h>
#include <time.h>

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(void) {
    char way[16];
    unsigned count;
    while (scanf(" time %15s %u", way, &count) == 2) {
        const double start = milliseconds();
        (strcmp(way, "singly") == 0 ? permute_singly : permute_in_lanes)(count);
        printf("%f\n", milliseconds() - start);
        fflush(stdout);
    }
    return 0;
}
