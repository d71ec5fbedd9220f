/* The operation table as C data, for the addon and the safety checks. The entries are generated
 * from the .mjs files beside this one, which params.mjs explains. */
#ifndef RK_OPS_TABLE_H
#define RK_OPS_TABLE_H

#include "../cpu_features.h"

#define RK_MAX_PARAMS 26
#define RK_ANY_SIZE UINT64_MAX

typedef enum { RK_NUMBER, RK_INPUT, RK_OUTPUT, RK_UPDATE, RK_RANDOM, RK_SCRATCH } rk_kind;

typedef struct {
    const char *name;
    rk_kind kind;
    bool secret, typed, optional;
    uint32_t min, max; /* of a number */
} rk_param;

typedef struct {
    uint8_t *bytes;
    uint64_t value; /* a number, or a buffer's length in bytes */
} rk_arg;

typedef struct {
    const char *module, *name;
    const rk_param *params;
    size_t count, stack;
    bool overlap;
    rk_cpu cpu; /* the optional features that it can use */
    /* Gives the length that each buffer must have, once the numbers are known to be in range. */
    void (*sizes)(const rk_arg *args, uint64_t *sizes);
    /* `cpu` is the features to use: any subset of those above that this CPU has. */
    int32_t (*run)(const rk_arg *args, rk_cpu cpu);
} rk_operation;

extern const rk_operation rk_operations[];
extern const size_t rk_operation_count;

/* Whether the `knownAnswers` of every module come out right with these features. */
bool rk_gives_known_answers(rk_cpu cpu);

#endif
