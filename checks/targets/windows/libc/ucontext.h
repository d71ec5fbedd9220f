/* As much of POSIX's contexts as residue.c uses. See ../runtime.c. */
#include <stddef.h>
#include <stdint.h>

/* Windows' CONTEXT, with names for the parts that are used. */
typedef struct {
    _Alignas(16) uint8_t before_rsp[0x98];
    uintptr_t rsp;
    uint8_t before_rip[0x58];
    uintptr_t rip;
    uint8_t before_xmm[0xa0], xmm[16][16], rest[0x230];
} registers;

_Static_assert(sizeof(registers) == 0x4d0, "the size of a CONTEXT");

typedef struct {
    void *ss_sp;
    size_t ss_size;
} stack_t;

typedef struct ucontext {
    registers saved;
    stack_t uc_stack;
    struct ucontext *uc_link;
} ucontext_t;

void getcontext(ucontext_t *context);
void makecontext(ucontext_t *context, void (*function)(void), int arguments);
void swapcontext(ucontext_t *from, ucontext_t *to);
