/* The machine's only firmware. From reset, it copies the program from the ROM to its place in RAM,
 * enters long mode with the vector registers of AVX-512 on, and calls `start` in machine.c.
 * Bochs's RAM starts as zeros. guest.ld gives the addresses. */
#define PAGE_MAP 0x1000
#define PAGE_LIST 0x2000

    .section .boot, "a"
    .code16
segment:
    .org 0xf000 /* within reach of the jump at reset */
real:
    lgdtl %cs:segments - segment
    mov $0x33, %eax /* protected mode, caches and floating point */
    mov %eax, %cr0
    ljmpl $16, $protected

    .code32
protected:
    mov $24, %eax
    mov %eax, %ds
    mov %eax, %es
    mov $program_in_rom, %esi
    mov $program_start, %edi
    mov $program_bytes, %ecx
    rep movsb

    /* The first gigabyte and the last, which has this code, are each one page at its own address. */
    movl $PAGE_LIST + 3, PAGE_MAP
    movl $0x83, PAGE_LIST
    movl $0xc0000083, PAGE_LIST + 3 * 8
    mov $PAGE_MAP, %eax
    mov %eax, %cr3
    mov $0x40620, %eax /* PAE, OSFXSR, OSXMMEXCPT and OSXSAVE */
    mov %eax, %cr4
    xor %ecx, %ecx
    xor %edx, %edx
    mov $0xe7, %eax /* XCR0: every register up to AVX-512 */
    xsetbv
    mov $0xc0000080, %ecx
    mov $0x100, %eax /* EFER: long mode */
    wrmsr
    mov $0x80000033, %eax
    mov %eax, %cr0
    ljmp $8, $enter

    /* None, 64-bit code, 32-bit code and data. */
descriptors:
    .quad 0, 0x00af9b000000ffff, 0x00cf9b000000ffff, 0x00cf93000000ffff
segments:
    .word segments - descriptors - 1
    .long descriptors

    .code16
    .org 0xfff0
    jmp real
    .org 0x10000

    .text
    .code64
enter:
    mov $stack_top, %esp
    call start

/* Calls `on_trap` with the registers in the order of Linux's `gregs`. The last of them is the
 * return address, which the CPU has pushed. */
    .globl trap_entry
trap_entry:
    push 24(%rsp)
    .irp name, rcx, rax, rdx, rbx, rbp, rsi, rdi, r15, r14, r13, r12, r11, r10, r9, r8
    push %\name
    .endr
    mov %rsp, %rdi
    push %rdi
    call on_trap
    pop %rdi
    .irp name, r8, r9, r10, r11, r12, r13, r14, r15, rdi, rsi, rbp, rbx, rdx, rax, rcx
    pop %\name
    .endr
    add $8, %rsp
    iretq

    .section .note.GNU-stack, ""
