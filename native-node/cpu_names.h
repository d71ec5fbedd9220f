/* The optional features by name, so that a test can turn some off and see which are on. */
#ifndef RK_CPU_NAMES_H
#define RK_CPU_NAMES_H

#include "cpu_features.h"

static const struct {
    const char *name;
    rk_cpu feature;
} CPU_NAMES[] = {{"aes", CPU_AES},       {"clmul", CPU_CLMUL}, {"vaes", CPU_VAES},
                 {"sha256", CPU_SHA256}, {"sha3", CPU_SHA3},   {"avx512", CPU_AVX512}};

enum { CPU_NAME_COUNT = sizeof CPU_NAMES / sizeof *CPU_NAMES };

/* If the list's first item is this name, moves past it and its comma. */
static inline bool take_name(const char **list, const char *name) {
    const char *at = *list;
    for (; *name; name++)
        if (*at++ != *name) return false;
    if (*at && *at++ != ',') return false;
    *list = at;
    return true;
}

/* Removes the features in a list such as "aes,sha256" or "all". False if a name is unknown. */
static inline bool cpu_remove(rk_cpu *cpu, const char *list) {
    while (list && *list) {
        const char *start = list;
        if (take_name(&list, "all")) *cpu = 0;
        for (size_t i = 0; i < CPU_NAME_COUNT; i++)
            if (take_name(&list, CPU_NAMES[i].name)) *cpu &= ~CPU_NAMES[i].feature;
        if (list == start) return false;
    }
    return true;
}

#endif
