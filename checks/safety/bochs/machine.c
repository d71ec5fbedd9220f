#include "machine.h"

#include <stdio.h>
#include <stdlib.h>

#include "base.h"

enum { CONSOLE_PORT = 0xe9 };

static void out(uint16_t port, size_t byte) {
    __asm__ volatile("outb %0, %1" : : "a"((uint8_t)byte), "d"(port));
}

void put_character(char c) { out(CONSOLE_PORT, (size_t)c); }

void stop(int status) {
    printf("\nstopped %d\n", status);
    __asm__ volatile("xchg %%bx, %%bx" : : : "memory");
}

/* An ATA disk, without interrupts. */
enum { DATA_PORT = 0x1f0, COUNT_PORT = 0x1f2, SECTOR_PORT = 0x1f3, COMMAND_PORT = 0x1f7 };
enum { READ = 0x20, WRITE = 0x30, BY_NUMBER = 0xe0, MOST_SECTORS = 255 };
enum { FAILED = 0x01, BUSY = 0x80 };

static void await_disk(void) {
    uint8_t status;
    do __asm__ volatile("inb %1, %0" : "=a"(status) : "d"((uint16_t)COMMAND_PORT));
    while (status & BUSY);
    if (status & FAILED) abort();
}

/* Moves the sectors of a message from the `first` on. */
static void transfer(int command, const uint8_t *message, size_t first, size_t length) {
    const size_t end = (length + SECTOR_BYTES - 1) / SECTOR_BYTES;
    for (size_t sector = first; sector < end; sector++) {
        if ((sector - first) % MOST_SECTORS == 0) {
            await_disk();
            out(COUNT_PORT, end - sector < MOST_SECTORS ? end - sector : MOST_SECTORS);
            for (int i = 0; i < 3; i++) out((uint16_t)(SECTOR_PORT + i), sector >> 8 * i);
            out(SECTOR_PORT + 3, BY_NUMBER);
            out(COMMAND_PORT, (size_t)command);
        }
        await_disk();
        const uint8_t *at = message + sector * SECTOR_BYTES;
        size_t words = SECTOR_BYTES / 2;
        if (command == READ)
            __asm__ volatile("rep insw" : "+D"(at), "+c"(words) : "d"(DATA_PORT) : "memory");
        else
            __asm__ volatile("rep outsw" : "+S"(at), "+c"(words) : "d"(DATA_PORT) : "memory");
    }
    await_disk();
}

uint8_t *read_message(void) {
    static _Alignas(64) uint8_t message[1 << 27];
    transfer(READ, message, 0, SECTOR_BYTES);
    if (load_u32(message) > sizeof message) abort();
    transfer(READ, message, 1, load_u32(message));
    return message;
}

void write_message(const uint8_t *message, size_t length) { transfer(WRITE, message, 0, length); }

typedef struct __attribute__((packed)) {
    uint16_t limit;
    const void *base;
} table_register;

void trap_entry(void);

/* Single steps and breakpoints go to `trap_entry`, on a stack of their own, because a function may
 * use 128 bytes below its stack pointer. Any other exception ends Bochs. */
static void catch_traps(void) {
    enum { SINGLE_STEP = 1, BREAKPOINT = 3, CODE = 1 << 3, TASK = 2 << 3, FIRST_STACK_WORD = 9 };
    static _Alignas(16) uint8_t stack[1 << 14];
    static uint32_t task[26];
    static uint64_t segments[4], gates[BREAKPOINT + 1][2];
    task[FIRST_STACK_WORD] = (uint32_t)(uintptr_t)(stack + sizeof stack);
    const uint64_t base = (uintptr_t)task, entry = (uintptr_t)trap_entry;
    segments[CODE / 8] = 0x00af9b000000ffff;
    segments[TASK / 8] =
        (sizeof task - 1) | (base & 0xffffff) << 16 | 0x89ull << 40 | base >> 24 << 56;
    gates[SINGLE_STEP][0] = gates[BREAKPOINT][0] =
        (entry & 0xffff) | CODE << 16 | 0x8e01ull << 32 | entry >> 16 << 48;
    __asm__ volatile("lgdt %0; lidt %1; ltr %w2; mov %3, %%ss"
                     :
                     : "m"((table_register){sizeof segments - 1, segments}),
                       "m"((table_register){sizeof gates - 1, gates}), "r"(TASK), "r"(0)
                     : "memory");
}

void start(void) {
    catch_traps();
    exit(run_program());
}
