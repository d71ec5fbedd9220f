/* Compares the x64 addon's memcpy, memmove and memset with loops over bytes, at every short length,
 * alignment and overlap. Built with -fno-builtin. Prints each function that is wrong. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MARGIN = 192, LONGEST = 90000, ROOM = LONGEST + 3 * MARGIN };

static _Alignas(64) uint8_t before[2 * ROOM], actual[2 * ROOM];

/* Whether `length` bytes at `to` came from `from`, or are `fill` if that is not negative, and the
 * bytes around them are unchanged. Then undoes the change. */
static int is_right(size_t to, size_t from, int fill, size_t length) {
    volatile uint8_t *bytes = actual;
    int right = 1;
    for (size_t i = to - MARGIN; i < to + length + MARGIN; i++) {
        const int inside = i >= to && i < to + length;
        right &= bytes[i] == (!inside ? before[i] : fill < 0 ? before[from + i - to] : fill);
        bytes[i] = before[i];
    }
    return right;
}

int main(void) {
    uint32_t state = 1;
    for (size_t i = 0; i < sizeof before; i++)
        before[i] = actual[i] = (uint8_t)((state = state * 1664525 + 1013904223) >> 24);
    int copies = 1, moves = 1, fills = 1;
    for (size_t length = 0; length < LONGEST; length += length < 420 ? 1 : length / 2 + 7) {
        for (size_t to = MARGIN; to < MARGIN + 32; to++) {
            fills &= memset(actual + to, 0x1a5, length) == actual + to;
            fills &= is_right(to, 0, 0xa5, length);
            copies &= memcpy(actual + to, actual + ROOM, length) == actual + to;
            copies &= is_right(to, ROOM, -1, length);
            static const int shifts[] = {-129, -128, -33, -32, -1, 0, 1, 31, 32, 127, 129};
            for (size_t i = 0; i < sizeof shifts / sizeof *shifts; i++) {
                moves &= memmove(actual + to, actual + to + shifts[i], length) == actual + to;
                moves &= is_right(to, to + shifts[i], -1, length);
            }
        }
    }
    if (!copies) puts("memcpy is wrong");
    if (!moves) puts("memmove is wrong");
    if (!fills) puts("memset is wrong");
    return 0;
}
