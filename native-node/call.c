#include "call.h"

#include "cpu.h"
#include "system.h"

enum { SMALL_SCRATCH_BYTES = 32768 };

/* An operation's `stack` is measured in WASM, where the engine keeps spilled registers elsewhere.
 * A native stack also holds those, so this much more of it is wiped. */
enum { SPILL_BYTES = 4096 };

RK_INLINE void wipe(void *bytes, size_t length) {
    rk_zero(bytes, length);
    __asm__ volatile("" : : "r"(bytes) : "memory");
}

/* Called from the same frame as the operation was, so this array covers the stack that the
 * operation used. */
RK_NOINLINE static void wipe_stack(size_t depth) {
    uint8_t frames[depth];
    wipe(frames, depth);
}

static int32_t run(const rk_operation *operation, rk_arg *args, rk_cpu cpu) {
    int32_t status = operation->run(args, cpu);
    cpu_wipe_registers(cpu);
    wipe_stack(operation->stack + SPILL_BYTES);
    return status;
}

RK_NOINLINE static int32_t run_with_scratch(const rk_operation *operation, rk_arg *args,
                                            rk_cpu cpu) {
    uint8_t small[SMALL_SCRATCH_BYTES + 63];
    rk_arg *scratch = &args[operation->count - 1];
    uint8_t *memory = scratch->value <= SMALL_SCRATCH_BYTES ? small : malloc(scratch->value + 63);
    if (!memory) return CALL_NO_MEMORY;
    scratch->bytes = memory + (-(uintptr_t)memory & 63);
    int32_t status = run(operation, args, cpu);
    wipe(scratch->bytes, scratch->value);
    scratch->bytes = NULL;
    if (memory != small) free(memory);
    return status;
}

int32_t call_operation(const rk_operation *operation, rk_arg *args, rk_cpu cpu) {
    uint8_t randomness[MAX_RANDOM_BYTES];
    size_t drawn = 0;
    for (size_t i = 0; i < operation->count; i++) {
        if (operation->params[i].kind != RK_RANDOM || args[i].bytes) continue;
        args[i].bytes = randomness + drawn;
        drawn += args[i].value;
        if (drawn > sizeof randomness) return CALL_NO_RANDOMNESS;
    }
    int32_t status = CALL_NO_RANDOMNESS;
    if (drawn == 0 || system_random(randomness, drawn)) {
        bool needs_scratch = operation->params[operation->count - 1].kind == RK_SCRATCH;
        /* The stack that the generator used is about to become part of run_with_scratch's frame,
         * which is above the part that `run` wipes. */
        if (needs_scratch && drawn > 0) wipe_stack(SPILL_BYTES);
        status = needs_scratch ? run_with_scratch(operation, args, cpu) : run(operation, args, cpu);
    }
    wipe(randomness, drawn);
    return status;
}
