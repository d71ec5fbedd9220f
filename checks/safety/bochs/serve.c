/* Runs one operation for each message, as the addon would with AVX-512. remote.mjs sends them. */
#include <stdlib.h>

#include "../../../native-node/call.h"
#include "../../../native-node/cpu.h"
#include "machine.h"

/* The buffers follow it. Those that are written come first, and end at `answer_length`. */
typedef struct {
    uint32_t length, answer_length, operation;
    struct {
        uint32_t value, offset;
    } args[RK_MAX_PARAMS];
} request;

int main(RK_UNUSED int count, RK_UNUSED char **arguments) {
    const rk_cpu cpu = cpu_detect();
    if (!cpu_has(cpu, CPU_AVX512)) abort();
    for (int32_t status = 0;;) {
        stop(status);
        uint8_t *message = read_message();
        const request *r = (const request *)message;
        const rk_operation *operation = &rk_operations[r->operation];
        rk_arg args[RK_MAX_PARAMS];
        for (size_t i = 0; i < operation->count; i++)
            args[i] = (rk_arg){message + r->args[i].offset, r->args[i].value};
        status = call_operation(operation, args, cpu & operation->cpu);
        write_message(message, r->answer_length);
    }
}
