/* Runs the addon's call_operation on a stack and heap of our own, both filled with the byte
 * PAINT beforehand. The operation must stay within the depth that is wiped, and two different
 * secrets must leave the same bytes behind. Linked with --wrap=malloc and --wrap=free. */
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "../../../native-node/call.h"
#include "replay.h"

enum { STACK_BYTES = 1 << 19, HEAP_BYTES = 1 << 25, PAINT = 0xa5 };

static uint8_t stack[STACK_BYTES], heap[HEAP_BYTES];
static uint8_t first_stack[STACK_BYTES], first_heap[HEAP_BYTES];
static size_t heap_used;

void *__wrap_malloc(size_t size) {
    if (size > HEAP_BYTES) abort();
    heap_used = size;
    return memset(heap, PAINT, size);
}

void __wrap_free(void *memory) { (void)memory; }

static ucontext_t outer, blank, inner;
static rk_operation operation;
static rk_arg args[RK_MAX_PARAMS];
static rk_cpu features;
static int32_t status;

static void enter(void) { status = call_operation(&operation, args, features); }

/* Randomness is left for call_operation to draw, so that its copy is checked too. */
static void run_painted(const recorded_call *call, int32_t (*run)(const rk_arg *, rk_cpu)) {
    operation = *call->operation;
    operation.run = run;
    features = call->cpu;
    memcpy(args, call->args, sizeof args);
    for (size_t i = 0; i < operation.count; i++)
        if (operation.params[i].kind == RK_RANDOM) args[i].bytes = NULL;
    memset(stack, PAINT, sizeof stack);
    heap_used = 0;
    /* Every run starts from the same registers, since the first frames save some of them. */
    if (!blank.uc_link) getcontext(&blank), blank.uc_link = &outer;
    inner = blank;
    inner.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&inner, enter, 0);
    swapcontext(&outer, &inner);
}

static const uint8_t *lowest_written(void) {
    const uint8_t *p = stack;
    while (load_u64(p) == PAINT * (UINT64_MAX / 255)) p += 8;
    while (*p == PAINT) p++;
    return p;
}

static const uint8_t *frame_top, *frame_bottom;
static int32_t (*measured)(const rk_arg *, rk_cpu);

static int32_t measure(const rk_arg *arguments, rk_cpu cpu) {
    frame_top = __builtin_frame_address(0);
    int32_t result = measured ? measured(arguments, cpu) : 0;
    frame_bottom = lowest_written();
    return result;
}

static void check_depth(const recorded_call *call) {
    measured = NULL;
    run_painted(call, measure);
    static const uint8_t zeros[64];
    const uint8_t *wiped = lowest_written();
    while (wiped < frame_top && memcmp(wiped, zeros, sizeof zeros) != 0) wiped++;

    measured = call->operation->run;
    run_painted(call, measure);
    report("depth %td %td", frame_top - frame_bottom, frame_top - wiped);
    if (frame_bottom < wiped)
        report("uses %td bytes of stack, and only %td are wiped", frame_top - frame_bottom,
               frame_top - wiped);
}

void check(recorded_call *call) {
    check_depth(call);
    run_painted(call, call->operation->run);
    int32_t first_status = status;
    memcpy(first_stack, stack, sizeof stack);
    memcpy(first_heap, heap, heap_used);

    for (size_t i = 0; i < operation.count; i++) {
        if (!operation.params[i].secret || !is_read(&operation.params[i])) continue;
        for (size_t j = 0; j < call->args[i].value; j++) call->args[i].bytes[j] ^= (uint8_t)rand();
    }
    run_painted(call, call->operation->run);
    /* The status is public, and may itself remain. */
    if (status != first_status) return;
    if (memcmp(first_stack, stack, sizeof stack) != 0) report("a secret remains on the stack");
    if (memcmp(first_heap, heap, heap_used) != 0) report("a secret remains in freed scratch");
}
