#ifndef RK_CALL_H
#define RK_CALL_H

#include "ops/table.h"

enum { CALL_NO_MEMORY = -1, CALL_NO_RANDOMNESS = -2 };

/* Runs an operation whose arguments have been checked. Supplies its scratch and any randomness
 * whose bytes are NULL, and afterwards wipes those, the stack and the registers.
 * `cpu` is passed on to it. Returns the operation's status, or one of the above. */
int32_t call_operation(const rk_operation *operation, rk_arg *args, rk_cpu cpu);

#endif
