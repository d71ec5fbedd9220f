/* A QEMU plugin. Between two marks (see marks.h) it records the address of every block of
 * instructions that runs, and of every load and store, or compares them with its last record. It
 * also sees which optional instructions run. It reports in the format of replay.h. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cpu_features.h"
#include "marks.h"
#include "qemu_plugin.h"

typedef struct {
    uint64_t address;
    const char *function;
    rk_cpu features;
} block;

static uint64_t *record;
static size_t recorded, room, position;
static bool running, comparing;
static const char *difference;
static const block *latest, *culprit;
static rk_cpu used;

static void see(uint64_t event, const char *kind) {
    if (!comparing) {
        if (recorded == room && !(record = realloc(record, 8 * (room = 2 * room + 4096)))) abort();
        record[recorded++] = event;
    } else if (!difference && (position == recorded || record[position++] != event)) {
        difference = kind;
        culprit = latest;
    }
}

static void on_block(RK_UNUSED unsigned cpu, void *data) {
    if (!running) return;
    const block *next = data;
    see(next->address, "branch");
    used |= next->features;
    latest = next;
}

static void on_access(RK_UNUSED unsigned cpu, RK_UNUSED uint32_t kind, uint64_t at,
                      RK_UNUSED void *data) {
    if (running) see(at, "address");
}

/* By the encodings of the Arm Architecture Reference Manual, chapter C4. */
static rk_cpu feature_of(uint32_t word) {
    if ((word & 0xffffcc00) == 0x4e284800) return CPU_AES;
    if ((word & 0xbfe0fc00) == 0x0ee0e000) return CPU_CLMUL;
    if ((word & 0xffe08c00) == 0x5e000000 || (word & 0xfffe0c00) == 0x5e280800) return CPU_SHA256;
    return word >> 24 == 0xce ? CPU_SHA3 : 0;
}

static void on_translation(RK_UNUSED plugin_id id, qemu_block *translated) {
    const qemu_instruction *first = qemu_plugin_tb_get_insn(translated, 0);
    block *b = malloc(sizeof *b);
    *b = (block){qemu_plugin_insn_vaddr(first), qemu_plugin_insn_symbol(first), 0};
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(translated); i++) {
        qemu_instruction *instruction = qemu_plugin_tb_get_insn(translated, i);
        b->features |= feature_of(load_u32(qemu_plugin_insn_data(instruction)));
        qemu_plugin_register_vcpu_mem_cb(instruction, on_access, QEMU_NO_REGISTERS,
                                         QEMU_LOADS_AND_STORES, NULL);
    }
    qemu_plugin_register_vcpu_tb_exec_cb(translated, on_block, QEMU_NO_REGISTERS, b);
}

static void finish(unsigned call, rk_cpu allowed) {
    if (!comparing)
        printf("%u traced %zu %u\n", call, recorded, used);
    else if (difference)
        printf("%u a secret %s in %s\n", call, difference,
               culprit && culprit->function ? culprit->function : "the libc");
    else if (position != recorded)
        printf("%u a secret branch at the end\n", call);
    if (used & ~allowed) printf("%u an optional instruction that is turned off\n", call);
    fflush(stdout);
}

static void on_system_call(RK_UNUSED plugin_id id, RK_UNUSED unsigned cpu, int64_t number,
                           uint64_t mark, uint64_t call, uint64_t allowed) {
    if (number != MARK_CALL) return;
    running = mark != MARK_PAUSE && mark != MARK_END;
    if (mark == MARK_END) finish((unsigned)call, (rk_cpu)allowed);
    if (mark != MARK_RECORD && mark != MARK_COMPARE) return;
    comparing = mark == MARK_COMPARE;
    if (!comparing) recorded = 0;
    position = used = 0;
    difference = NULL;
}

int qemu_plugin_install(plugin_id id) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
    return 0;
}
