/* aead-race CPU: decrypts a ciphertext that changes after every instruction, which is the worst
 * that another thread could do. If each byte was read once, then sealing the plaintext again gives
 * the tag that decrypting found. For each cipher, prints whether it does, and how many changes
 * there were. It steps with x64's trap flag. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sym/aes_gcm.h"
#include "sym/chacha20_poly1305.h"

/* Enough for two turns of the widest loop, and then a part of a block. */
enum { LENGTH = 1579, TRAP_FLAG = 0x100 };

static uint8_t ciphertext[LENGTH];
static volatile unsigned changes;

static void change(int signal) {
    (void)signal;
    memset(ciphertext, (int)++changes, LENGTH);
}

RK_NOINLINE static void toggle_stepping(void) {
    __asm__ volatile("pushfq; xorq %0, (%%rsp); popfq" : : "i"(TRAP_FLAG) : "memory", "cc");
}

int main(int count, char **arguments) {
    static const uint8_t zeros[AEAD_MAX_KEY_BYTES];
    aead_cipher *const ciphers[] = {aes128_gcm, chacha20_poly1305};
    if (count != 2 || sigaction(SIGTRAP, &(struct sigaction){.sa_handler = change}, NULL)) return 2;
    const rk_cpu cpu = (rk_cpu)atoi(arguments[1]);
    for (size_t i = 0; i < 2; i++) {
        uint8_t text[LENGTH + AEAD_TAG_BYTES], tag[AEAD_TAG_BYTES];
        aead_state opening, sealing;
        aead_start(&opening, zeros, sizeof zeros, zeros);
        sealing = opening;
        changes = 0;
        toggle_stepping();
        aead_decrypt(ciphers[i], &opening, text, ciphertext, LENGTH, cpu);
        toggle_stepping();
        aead_finish(ciphers[i], &opening, tag, cpu);
        aead_seal(ciphers[i], &sealing, text, text, LENGTH, NULL, 0, cpu);
        printf("%s %u\n", memcmp(tag, text + LENGTH, sizeof tag) ? "differs" : "same", changes);
    }
    return 0;
}
