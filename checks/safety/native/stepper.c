/* A tracer for x64 that runs on the real CPU. With the trap flag set, the CPU raises SIGTRAP after
 * each instruction. The handler notes the address of the next one, the stack pointer, and every
 * register from which that instruction forms an address.
 *
 * steps.mjs finds those registers by disassembling this program. It writes them to the file named
 * by RINGKEX_INSTRUCTIONS, as one entry for each address from 0 to the end of the code.
 *
 * With RINGKEX_SURVEY set, nothing is stepped or compared. Each wanted instruction has a breakpoint
 * until it first runs, so the program says at full speed which call reaches which. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "replay.h"
#include "trace.h"

/* Bit i of an entry stands for REGISTERS[i]. steps.mjs has the same order and flags. */
static const int REGISTERS[16] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                  REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                  REG_R12, REG_R13, REG_R14, REG_R15};
enum { TRACEABLE = 1 << 16, WANTED = 1 << 17, TRAP_FLAG = 1 << 8 };

enum { BREAKPOINT = 0xcc, PAGE_BYTES = 4096 };

extern uint8_t __executable_start[];

static uint32_t instructions[1 << 21];
static uint64_t record[1 << 22];
static size_t recorded, position;
static bool comparing, surveying;
static const char *fault;
static uintptr_t latest, culprit;

/* Wanted instructions that have run for the first time, and are still to be reported. */
static uintptr_t reached[1 << 14];
static size_t reached_count;

static void blame(const char *what) {
    if (!fault) fault = what, culprit = latest;
}

static void see(uint64_t event, const char *what) {
    if (comparing) {
        if (position == recorded || record[position++] != event) blame(what);
    } else {
        if (recorded == sizeof record / sizeof *record) abort();
        record[recorded++] = event;
    }
}

static void note_reached(uintptr_t at) {
    if (reached_count == sizeof reached / sizeof *reached) abort();
    reached[reached_count++] = at;
    instructions[at] &= ~WANTED;
}

static void on_step(RK_UNUSED int number, RK_UNUSED siginfo_t *about, void *context) {
    const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    const uintptr_t at = registers[REG_RIP] - (uintptr_t)__executable_start;
    see(at, "a secret branch");
    if (at >= sizeof instructions / sizeof *instructions) {
        blame("a call of a library");
        return;
    }
    latest = at;
    const uint32_t entry = instructions[at];
    if (!(entry & TRACEABLE)) blame("an instruction whose addresses cannot be traced");
    see(registers[REG_RSP], "a secret address");
    for (size_t i = 0; i < 16; i++)
        if (entry >> i & 1) see(registers[REGISTERS[i]], "a secret address");
    if (entry & WANTED) note_reached(at);
}

/* The byte that a breakpoint replaces is kept in the top of its entry. */
static void set_breakpoint(uintptr_t at) {
    uint8_t *code = __executable_start + at;
    if (mprotect(code - at % PAGE_BYTES, PAGE_BYTES, PROT_READ | PROT_WRITE | PROT_EXEC)) abort();
    instructions[at] |= (uint32_t)*code << 24;
    *code = BREAKPOINT;
}

static void on_breakpoint(RK_UNUSED int number, RK_UNUSED siginfo_t *about, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    const uintptr_t at = --registers[REG_RIP] - (uintptr_t)__executable_start;
    __executable_start[at] = (uint8_t)(instructions[at] >> 24);
    note_reached(at);
}

__attribute__((constructor)) static void prepare(void) {
    FILE *file = fopen(getenv("RINGKEX_INSTRUCTIONS"), "rb");
    if (!file || !fread(instructions, 1, sizeof instructions, file) || !feof(file)) abort();
    surveying = getenv("RINGKEX_SURVEY") != NULL;
    for (size_t at = 0; surveying && at < sizeof instructions / sizeof *instructions; at++)
        if (instructions[at] & WANTED) set_breakpoint(at);
    const struct sigaction action = {.sa_sigaction = surveying ? on_breakpoint : on_step,
                                     .sa_flags = SA_SIGINFO};
    sigaction(SIGTRAP, &action, NULL);
}

/* The flags pass through the stack, below the 128 bytes that a function may use without notice. */
RK_INLINE void set_stepping(bool on) {
    __asm__ volatile("lea -128(%%rsp), %%rsp; pushfq; andq %0, (%%rsp); orq %1, (%%rsp);"
                     "popfq; lea 128(%%rsp), %%rsp"
                     :
                     : "i"(~TRAP_FLAG), "r"(on ? (uint64_t)TRAP_FLAG : 0)
                     : "memory", "cc");
}

void trace_mark(int mark, RK_UNUSED rk_cpu allowed) {
    set_stepping(false);
    if (mark == MARK_RECORD || mark == MARK_COMPARE) {
        comparing = mark == MARK_COMPARE;
        if (!comparing) recorded = 0;
        position = 0;
        fault = NULL;
    }
    if (mark == MARK_END) {
        if (comparing && position != recorded) blame("a secret branch");
        if (fault) report("%s at <%zu>", fault, culprit);
        while (reached_count) report("reached %zu", reached[--reached_count]);
    }
    set_stepping(!surveying && mark != MARK_PAUSE && mark != MARK_END);
}
