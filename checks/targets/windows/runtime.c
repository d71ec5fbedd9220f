/* Lets the replay programs run on Windows: it starts them, and switches stacks for residue.c. It
 * also checks that each call on the other stack preserves xmm6 to xmm15, as Win64 requires. */
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "../../safety/native/replay.h"

__attribute__((returns_twice)) void RtlCaptureContext(registers *saved);
_Noreturn void RtlRestoreContext(registers *saved, void *exception);
int __getmainargs(int *count, char ***arguments, char ***variables, int expand, int *mode);
int main(int count, char **arguments);

/* Clang has `main` call this, to run constructors. */
void __main(void) {}

void start(void) {
    int count, mode = 0;
    char **arguments, **variables;
    __getmainargs(&count, &arguments, &variables, 0, &mode);
    exit(main(count, arguments));
}

enum { FIRST_KEPT = 6, KEPT_BYTES = 10 * 16, MARK = 0x5a };

/* A return address, and the four words that a callee may use above it. */
enum { CALL_BYTES = 8 + 32 };

static void (*entry)(void);
static ucontext_t *entered;
static registers on_return;

static void enter(void) {
    entry();
    RtlCaptureContext(&on_return);
    RtlRestoreContext(&entered->uc_link->saved, NULL);
}

void getcontext(ucontext_t *context) { RtlCaptureContext(&context->saved); }

void makecontext(ucontext_t *context, void (*function)(void), int arguments) {
    (void)arguments;
    entry = function;
    const uintptr_t top = (uintptr_t)context->uc_stack.ss_sp + context->uc_stack.ss_size;
    context->saved.rsp = (top & ~(uintptr_t)15) - CALL_BYTES;
    context->saved.rip = (uintptr_t)enter;
    memset(context->saved.xmm[FIRST_KEPT], MARK, KEPT_BYTES);
}

void swapcontext(ucontext_t *from, ucontext_t *to) {
    volatile bool is_back = false;
    entered = to;
    RtlCaptureContext(&from->saved);
    if (!is_back) {
        is_back = true;
        RtlRestoreContext(&to->saved, NULL);
    }
    if (memcmp(on_return.xmm[FIRST_KEPT], to->saved.xmm[FIRST_KEPT], KEPT_BYTES) != 0)
        report("the caller's vector registers are not kept");
}
