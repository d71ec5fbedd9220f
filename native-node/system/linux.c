/* The addon is not linked to a particular libc, and takes these from the one in the process. */
#include "../system.h"

char *getenv(const char *name);

/* An old libc may lack it. It never returns fewer bytes than asked for, up to 256. */
__attribute__((weak)) long getrandom(void *bytes, size_t length, unsigned flags);

const char SYSTEM_NO_RANDOMNESS[] =
    "the kernel gave no randomness; allow getrandom(2), or set RINGKEX_BACKEND=wasm";

bool system_random(uint8_t *bytes, size_t length) {
    return getrandom && getrandom(bytes, length, 0) == (long)length;
}

const char *system_variable(const char *name, char room[MAX_VARIABLE_BYTES]) {
    (void)room;
    return getenv(name);
}
