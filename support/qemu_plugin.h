/* The part of QEMU's plugin interface that we use, at version 1: QEMU 6 to 8. Debian ships no
 * header for it. */
#include <stddef.h>
#include <stdint.h>

typedef uint64_t plugin_id;
typedef struct qemu_block qemu_block;
typedef struct qemu_instruction qemu_instruction;

enum { QEMU_NO_REGISTERS = 0, QEMU_ADD = 0, QEMU_LOADS_AND_STORES = 3 };

const int qemu_plugin_version = 1;

size_t qemu_plugin_tb_n_insns(const qemu_block *);
qemu_instruction *qemu_plugin_tb_get_insn(const qemu_block *, size_t index);
const void *qemu_plugin_insn_data(const qemu_instruction *);
uint64_t qemu_plugin_insn_vaddr(const qemu_instruction *);
const char *qemu_plugin_insn_symbol(const qemu_instruction *);

void qemu_plugin_register_vcpu_tb_trans_cb(plugin_id, void (*)(plugin_id, qemu_block *));
void qemu_plugin_register_vcpu_tb_exec_inline(qemu_block *, int operation, void *sum, uint64_t);
void qemu_plugin_register_vcpu_tb_exec_cb(qemu_block *, void (*)(unsigned cpu, void *data),
                                          int registers, void *data);
void qemu_plugin_register_vcpu_mem_cb(qemu_instruction *,
                                      void (*)(unsigned cpu, uint32_t kind, uint64_t at,
                                               void *data),
                                      int registers, int accesses, void *data);
/* QEMU passes eight arguments of the system call, of which we take three. */
void qemu_plugin_register_vcpu_syscall_cb(plugin_id,
                                          void (*)(plugin_id, unsigned cpu, int64_t number,
                                                   uint64_t, uint64_t, uint64_t));
