/* A program for Bochs, as a ROM of 2 MiB at the top of the address space. boot.S moves all but
 * itself to RAM. machine.mjs gives the machine as much RAM as the heap needs. */
ENTRY(start)
SECTIONS {
    __executable_start = 0;
    program_in_rom = 0xffe00000;
    program_start = 0x100000;
    .text program_start : AT(program_in_rom) { *(.text .text.*) }
    .data : {
        *(.rodata .rodata.* .data .data.* .got .got.plt)
        . = ALIGN(8);
        constructors = .;
        *(.init_array)
        constructors_end = .;
    }
    program_bytes = . - program_start;
    .bss : AT(ADDR(.bss)) { *(.bss .bss.* COMMON) }
    stack_top = ALIGN(4096) + 1M;
    heap_end = 512M;
    .boot 0xffff0000 : AT(0xffff0000) { *(.boot) }
    /DISCARD/ : { *(.eh_frame .note.* .comment) }
}
