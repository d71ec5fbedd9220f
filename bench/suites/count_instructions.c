/* A QEMU plugin for arm64.mjs. At each call of getpriority, it prints how many instructions have
 * run since the last. The count is not atomic, so only one thread may be busy. */
#include <stdio.h>

#include "base.h"
#include "qemu_plugin.h"

enum { ARM64_GETPRIORITY = 141 };

static uint64_t instructions;

static void on_translation(RK_UNUSED plugin_id id, qemu_block *block) {
    qemu_plugin_register_vcpu_tb_exec_inline(block, QEMU_ADD, &instructions,
                                             qemu_plugin_tb_n_insns(block));
}

static void on_system_call(RK_UNUSED plugin_id id, RK_UNUSED unsigned cpu, int64_t number,
                           RK_UNUSED uint64_t a, RK_UNUSED uint64_t b, RK_UNUSED uint64_t c) {
    if (number != ARM64_GETPRIORITY) return;
    printf("%llu\n", (unsigned long long)instructions);
    fflush(stdout);
    instructions = 0;
}

int qemu_plugin_install(plugin_id id) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
    return 0;
}
