/* Once call_operation has wiped the registers, two different secrets must have left them the same.
 * A signal shows them all. Linked with --wrap=cpu_wipe_registers. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../native-node/call.h"
#include "../safety/native/replay.h"

/* x19 and above are the caller's, and so are the lower halves of v8 to v15. */
typedef struct {
    uint64_t words[19], vectors[32][2];
} registers;

static registers seen;
static volatile unsigned signals;

static void on_signal(RK_UNUSED int number, RK_UNUSED siginfo_t *about, void *context) {
    const mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    const struct fpsimd_context *vectors = (const void *)machine->__reserved;
    if (vectors->head.magic != FPSIMD_MAGIC) abort();
    memcpy(seen.words, machine->regs, sizeof seen.words);
    memcpy(seen.vectors, vectors->vregs, sizeof seen.vectors);
    for (size_t i = 8; i < 16; i++) seen.vectors[i][0] = 0;
    signals++;
}

static pid_t self;
static bool skips_wipe; /* a planted fault */

void __real_cpu_wipe_registers(void);

void __wrap_cpu_wipe_registers(void) {
    if (!skips_wipe) __real_cpu_wipe_registers();
    kill(self, SIGUSR1);
}

static int32_t run(const recorded_call *call) {
    rk_arg args[RK_MAX_PARAMS];
    memcpy(args, call->args, sizeof args);
    const unsigned before = signals;
    const int32_t status = call_operation(call->operation, args, call->cpu);
    if (signals == before) report("the registers are not wiped");
    return status;
}

void check(recorded_call *call) {
    self = getpid();
    skips_wipe = getenv("RINGKEX_UNWIPED");
    sigaction(SIGUSR1, &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO},
              NULL);
    const int32_t status = run(call);
    const registers first = seen;
    for (size_t i = 0; i < call->operation->count; i++) {
        if (!call->operation->params[i].secret || !is_read(&call->operation->params[i])) continue;
        for (size_t j = 0; j < call->args[i].value; j++) call->args[i].bytes[j] ^= (uint8_t)rand();
    }
    if (run(call) != status) return;
    report("compared 1");
    if (memcmp(first.vectors, seen.vectors, sizeof seen.vectors))
        report("a secret remains in a vector register");
    if (memcmp(first.words, seen.words, sizeof seen.words))
        report("a secret remains in an integer register");
}
