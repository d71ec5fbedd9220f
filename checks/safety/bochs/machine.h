/* The devices of the machine that Bochs emulates. machine.mjs is at their other end. */
#ifndef RK_TEST_MACHINE_H
#define RK_TEST_MACHINE_H

#include <stddef.h>
#include <stdint.h>

enum { SECTOR_BYTES = 512 };

/* The disk holds one message, whose first four bytes give its length. Both functions move whole
 * sectors. `read_message` returns memory that the next call reuses. */
uint8_t *read_message(void);
void write_message(const uint8_t *message, size_t length);

/* Writes to Bochs's standard output. */
void put_character(char c);

/* Prints "stopped" and the status, and waits in Bochs's debugger for a command to continue. */
void stop(int status);

/* These are in libc.c. `registers` are in the order of Linux's `gregs`. */
int run_program(void);
void on_trap(uint64_t *registers);

#endif
