/* Once call_operation has wiped the registers, two different secrets must have left them the same.
 * A signal shows them all. Linked with --wrap=cpu_wipe_registers. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../../native-node/call.h"
#include "../../../native-node/cpu.h"
#include "replay.h"

#ifdef __aarch64__
/* x19 and above are the caller's, and so are the lower halves of v8 to v15. */
typedef struct {
    uint64_t words[19], vectors[32][2];
} registers;

static void read_registers(registers *out, const mcontext_t *machine) {
    const struct fpsimd_context *vectors = (const void *)machine->__reserved;
    if (vectors->head.magic != FPSIMD_MAGIC) abort();
    memcpy(out->words, machine->regs, sizeof out->words);
    memcpy(out->vectors, vectors->vregs, sizeof out->vectors);
    for (size_t i = 8; i < 16; i++) out->vectors[i][0] = 0;
}

static void interrupt(pid_t self) { kill(self, SIGTRAP); }
#else
#include <cpuid.h>

/* The other integer registers are the caller's. `vectors` is an XSAVE area, which ends after the
 * masks and the 32 registers of AVX-512. */
typedef struct {
    uint64_t words[9];
    uint8_t vectors[2688];
} registers;

/* The parts of that area: xmm0 to xmm15, the rest of ymm0 to ymm15, the masks, the rest of zmm0 to
 * zmm15, and zmm16 to zmm31. The CPU says where all but the first are, and is slow to ask. */
static struct {
    unsigned bit, bytes, at;
} parts[] = {{1, 256, 160}, {2, 0, 0}, {5, 0, 0}, {6, 0, 0}, {7, 0, 0}};

static void read_registers(registers *out, const mcontext_t *machine) {
    static const int names[] = {REG_RAX, REG_RCX, REG_RDX, REG_RSI, REG_RDI,
                                REG_R8,  REG_R9,  REG_R10, REG_R11};
    for (size_t i = 0; i < 9; i++) out->words[i] = machine->gregs[names[i]];
    /* A part whose bit in the header is clear is all zeros, and is not stored. */
    enum { HEADER_AT = 512, XSAVE_LEAF = 13 };
    const uint8_t *area = (const uint8_t *)machine->fpregs;
    memset(out->vectors, 0, sizeof out->vectors);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        unsigned c, d;
        if (!(area[HEADER_AT] >> parts[i].bit & 1)) continue;
        if (!parts[i].bytes)
            __cpuid_count(XSAVE_LEAF, parts[i].bit, parts[i].bytes, parts[i].at, c, d);
        if (parts[i].at + parts[i].bytes > sizeof out->vectors) abort();
        memcpy(out->vectors + parts[i].at, area + parts[i].at, parts[i].bytes);
    }
}

/* Unlike a system call, this changes no register. */
static void interrupt(RK_UNUSED pid_t self) { __asm__ volatile("int3" : : : "memory"); }
#endif

static registers seen;
static volatile unsigned signals;

static void on_signal(RK_UNUSED int number, RK_UNUSED siginfo_t *about, void *context) {
    read_registers(&seen, &((ucontext_t *)context)->uc_mcontext);
    signals++;
}

static pid_t self;
static rk_cpu present;
static const char *unwiped; /* a planted fault: "all", or "avx512" for the registers it adds */

void __real_cpu_wipe_registers(rk_cpu used);

void __wrap_cpu_wipe_registers(rk_cpu used) {
    if (!unwiped)
        __real_cpu_wipe_registers(used);
    else if (strcmp(unwiped, "avx512") == 0)
        __real_cpu_wipe_registers(used & ~CPU_AVX512);
    interrupt(self);
}

static int32_t run(const recorded_call *call) {
    rk_arg args[RK_MAX_PARAMS];
    memcpy(args, call->args, sizeof args);
    const unsigned before = signals;
    /* The C library leaves values in registers that only some operations wipe. */
    __real_cpu_wipe_registers(present);
    const int32_t status = call_operation(call->operation, args, call->cpu);
    if (signals == before) report("the registers are not wiped");
    return status;
}

void check(recorded_call *call) {
    if (!self) self = getpid(), present = cpu_detect();
    unwiped = getenv("RINGKEX_UNWIPED");
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO},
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
