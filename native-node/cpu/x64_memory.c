/* The addon's own memcpy, memmove and memset, which also serve the calls that a compiler emits.
 *
 * On a CPU with AVX-512, a C library's versions move data through vector registers 16 to 31, which
 * cpu_wipe_registers clears only after an operation that uses them. These use only registers 0
 * to 15. They need AVX, so nothing may call them before cpu_refusal has accepted the CPU. The addon
 * does not export them. */
#include "base.h"

#define USES_AVX __attribute__((target("avx2")))

#define UNALIGNED __attribute__((may_alias, aligned(1)))
typedef uint8_t UNALIGNED bytes1;
typedef uint16_t UNALIGNED bytes2;
typedef uint32_t UNALIGNED bytes4;
typedef uint64_t UNALIGNED bytes8;
typedef uint8_t __attribute__((vector_size(16))) UNALIGNED bytes16;
typedef uint8_t __attribute__((vector_size(32))) UNALIGNED bytes32;

/* Volatile keeps a compiler from turning these functions' loops into calls of themselves. */
#define AT(type, address) (*(volatile type *)(address))

enum { VECTOR = 32, BLOCK = 4 * VECTOR };

/* `rep stosb` is for lengths that are past the first-level cache. Within it, a loop of vectors
 * takes half the time on Zen 5. */
enum { LONG_FILL = 65536 };

typedef struct {
    bytes32 a, b, c, d;
} block;

USES_AVX RK_INLINE void load_block(block *x, const uint8_t *p) {
    x->a = AT(bytes32, p), x->b = AT(bytes32, p + VECTOR);
    x->c = AT(bytes32, p + 2 * VECTOR), x->d = AT(bytes32, p + 3 * VECTOR);
}

USES_AVX RK_INLINE void store_block(uint8_t *p, const block *x) {
    AT(bytes32, p) = x->a, AT(bytes32, p + VECTOR) = x->b;
    AT(bytes32, p + 2 * VECTOR) = x->c, AT(bytes32, p + 3 * VECTOR) = x->d;
}

/* These two take a length above BLOCK. Their loops store at aligned addresses. The two ends, which
 * a loop may miss, are read before it and written after it. */
USES_AVX RK_INLINE void move_upwards(uint8_t *to, const uint8_t *from, size_t length) {
    const bytes32 first = AT(bytes32, from);
    block last, x;
    load_block(&last, from + length - BLOCK);
    for (size_t at = -(uintptr_t)to % VECTOR; at < length - BLOCK; at += BLOCK) {
        load_block(&x, from + at);
        store_block(to + at, &x);
    }
    store_block(to + length - BLOCK, &last);
    AT(bytes32, to) = first;
}

USES_AVX RK_INLINE void move_downwards(uint8_t *to, const uint8_t *from, size_t length) {
    const bytes32 last = AT(bytes32, from + length - VECTOR);
    block first, x;
    load_block(&first, from);
    for (size_t end = length - (uintptr_t)(to + length) % VECTOR; end > BLOCK; end -= BLOCK) {
        load_block(&x, from + end - BLOCK);
        store_block(to + end - BLOCK, &x);
    }
    store_block(to, &first);
    AT(bytes32, to + length - VECTOR) = last;
}

/* Moves from one to two words' worth of bytes, as a first and a last word that may overlap. */
#define MOVE_ENDS(type)                                                                   \
    do {                                                                                  \
        const type first = AT(type, from), last = AT(type, from + length - sizeof(type)); \
        AT(type, to) = first, AT(type, to + length - sizeof(type)) = last;                \
    } while (0)

USES_AVX void *memmove(void *target, const void *source, size_t length) {
    uint8_t *const to = target;
    const uint8_t *const from = source;
    if (length > BLOCK) {
        if ((uintptr_t)to - (uintptr_t)from < length)
            move_downwards(to, from, length);
        else
            move_upwards(to, from, length);
    } else if (length > 2 * VECTOR) {
        const bytes32 second = AT(bytes32, from + VECTOR);
        const bytes32 third = AT(bytes32, from + length - 2 * VECTOR);
        MOVE_ENDS(bytes32);
        AT(bytes32, to + VECTOR) = second, AT(bytes32, to + length - 2 * VECTOR) = third;
    } else if (length >= 32)
        MOVE_ENDS(bytes32);
    else if (length >= 16)
        MOVE_ENDS(bytes16);
    else if (length >= 8)
        MOVE_ENDS(bytes8);
    else if (length >= 4)
        MOVE_ENDS(bytes4);
    else if (length >= 2)
        MOVE_ENDS(bytes2);
    else if (length == 1)
        MOVE_ENDS(bytes1);
    return target;
}

USES_AVX void *memcpy(void *target, const void *source, size_t length)
    __attribute__((alias("memmove")));

#define FILL_ENDS(type, x) (AT(type, to) = (x), AT(type, to + length - sizeof(type)) = (x))

USES_AVX void *memset(void *target, int byte, size_t length) {
    uint8_t *to = target;
    const uint64_t word = (uint8_t)byte * (UINT64_MAX / 255);
    if (length >= LONG_FILL) {
        __asm__ volatile("rep stosb" : "+D"(to), "+c"(length) : "a"(byte) : "memory");
    } else if (length >= VECTOR) {
        const bytes32 x = (bytes32){0} + (uint8_t)byte;
        const block four = {x, x, x, x};
        FILL_ENDS(bytes32, x);
        size_t at = VECTOR - (uintptr_t)to % VECTOR;
        for (; at + BLOCK <= length; at += BLOCK) store_block(to + at, &four);
        for (; at + VECTOR < length; at += VECTOR) AT(bytes32, to + at) = x;
    } else if (length >= 16)
        FILL_ENDS(bytes16, (bytes16){0} + (uint8_t)byte);
    else if (length >= 8)
        FILL_ENDS(bytes8, word);
    else if (length >= 4)
        FILL_ENDS(bytes4, (uint32_t)word);
    else if (length >= 2)
        FILL_ENDS(bytes2, (uint16_t)word);
    else if (length == 1)
        *to = (uint8_t)byte;
    return target;
}
