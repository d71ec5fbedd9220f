/* As much of the C library as the replay programs use, on the bare machine.
 *
 * The disk's first message is a list of entries, each with a name, a zero byte, a length of four
 * bytes and that many bytes. An entry is a variable, a file, or an argument named by its number. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base.h"
#include "machine.h"

void exit(int status) {
    for (;;) stop(status);
}

void abort(void) { exit(128 + SIGABRT); }

int memcmp(const void *a, const void *b, size_t length) {
    const uint8_t *x = a, *y = b;
    for (; length >= 8 && load_u64(x) == load_u64(y); length -= 8) x += 8, y += 8;
    for (; length > 0; length--, x++, y++)
        if (*x != *y) return *x - *y;
    return 0;
}

int strcmp(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return (uint8_t)*a - (uint8_t)*b;
}

/* No memory is used twice, so all that is handed out is zeros. */
extern uint8_t stack_top[], heap_end[];

void *malloc(size_t size) {
    static uint8_t *next = stack_top;
    uint8_t *memory = next;
    next += (size + 63) & ~(size_t)63;
    if (next > heap_end) abort();
    return memory;
}

void *calloc(size_t count, size_t size) { return malloc(count * size); }
void *aligned_alloc(RK_UNUSED size_t at_most_64, size_t size) { return malloc(size); }
void free(RK_UNUSED void *memory) {}

/* All memory can be written already. */
int mprotect(RK_UNUSED void *at, RK_UNUSED size_t length, RK_UNUSED int access) { return 0; }

typedef struct {
    uint8_t *bytes;
    size_t length, position;
} entry;

static uint8_t *entries;

static entry find(const char *name) {
    for (uint8_t *at = entries + 4; at < entries + load_u32(entries);) {
        const bool found = strcmp((char *)at, name) == 0;
        while (*at++) continue;
        if (found) return (entry){at + 4, load_u32(at), 0};
        at += 4 + load_u32(at);
    }
    return (entry){NULL, 0, 0};
}

char *getenv(const char *name) { return (char *)find(name).bytes; }

FILE *fopen(const char *path, RK_UNUSED const char *mode) {
    entry *file = malloc(sizeof *file);
    *file = find(path);
    return file->bytes ? (FILE *)file : NULL;
}

size_t fread(void *items, size_t size, size_t count, FILE *stream) {
    entry *file = (entry *)stream;
    const size_t left = (file->length - file->position) / size;
    if (count > left) count = left;
    memcpy(items, file->bytes + file->position, size * count);
    file->position += size * count;
    return count;
}

long ftell(FILE *stream) { return (long)((entry *)stream)->position; }
int feof(FILE *stream) { return ((entry *)stream)->position == ((entry *)stream)->length; }

int fseek(FILE *stream, long offset, RK_UNUSED int from_start) {
    ((entry *)stream)->position = (size_t)offset;
    return 0;
}

static void put_number(int64_t number) {
    if (number < 0) put_character('-'), number = -number;
    if (number >= 10) put_number(number / 10);
    put_character((char)('0' + number % 10));
}

/* Knows %s, %d, %u and %zu. */
int vprintf(const char *format, va_list values) {
    for (; *format; format++) {
        if (*format != '%')
            put_character(*format);
        else if (*++format == 's')
            for (const char *text = va_arg(values, char *); *text; text++) put_character(*text);
        else if (*format == 'z')
            format++, put_number((int64_t)va_arg(values, size_t));
        else
            put_number(va_arg(values, int));
    }
    return 0;
}

int printf(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
    return 0;
}

/* SIGTRAP is the only signal. Its handler sees the integer registers, and must touch no others. */
static void (*handler)(int, siginfo_t *, void *);

int sigaction(RK_UNUSED int number, const struct sigaction *action,
              RK_UNUSED struct sigaction *old) {
    handler = action->sa_sigaction;
    return 0;
}

void on_trap(uint64_t *registers) {
    handler(SIGTRAP, NULL, (uint8_t *)registers - offsetof(ucontext_t, uc_mcontext.gregs));
}

extern void (*const constructors[])(void), (*const constructors_end[])(void);
int main(int count, char **arguments);

int run_program(void) {
    entries = read_message();
    char *arguments[10] = {0};
    int count = 0;
    while (count < 9 && (arguments[count] = getenv((char[]){(char)('0' + count), 0}))) count++;
    for (size_t i = 0; constructors + i < constructors_end; i++) constructors[i]();
    return main(count, arguments);
}
