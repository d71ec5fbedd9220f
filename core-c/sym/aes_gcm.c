#include "aes_gcm.h"

#include "aes.h"
#include "aes_gcm_blocks.h"
#include "ghash.h"

#ifdef RK_USES_AES_CLMUL
#include AES_GCM_HARDWARE
#endif

/* Encrypts a batch of counter blocks. If `is_first`, the first two are replaced by the blocks that
 * give H and the tag's mask, so that those need no batch of their own. */
RK_NOINLINE static void sliced_stream(v32 stream[8], const aes_sliced_key *keys, aes_rounds rounds,
                                      const aead_state *state, uint32_t counter, bool is_first) {
    aes_counter_blocks(stream, state->nonce, counter);
    if (is_first) {
        rk_zero(stream, AES_BLOCK_BYTES);
        gcm_tag_counter_block((uint8_t *)stream + AES_BLOCK_BYTES, state);
    }
    aes_sliced_encrypt(stream, keys, rounds);
}

RK_NOINLINE static void gcm_sliced(aead_state *state, const aead_piece *piece, aes_rounds rounds) {
    aes_sliced_key keys[AES256_ROUNDS + 1];
    aes_sliced_expand(keys, state->key, rounds);
    v32 batch[8];
    uint8_t *const stream = (uint8_t *)batch;
    uint32_t counter = gcm_count(state, piece) - 2;
    sliced_stream(batch, keys, rounds, state, counter, true);
    ghash_key h;
    ghash_expand(&h, stream);
    const v32 tag_mask = ghash_load(stream + AES_BLOCK_BYTES);
    ghash_absorb(state->sum, &h, piece->associated, piece->associated_length);

    size_t used = 2 * AES_BLOCK_BYTES;
    for (size_t at = 0; at < piece->length;) {
        if (used == AES_SLICED_BYTES) {
            counter += AES_SLICED_BYTES / AES_BLOCK_BYTES;
            sliced_stream(batch, keys, rounds, state, counter, false);
            used = 0;
        }
        const size_t length = aead_least(piece->length - at, AES_SLICED_BYTES - used);
        aead_mix(piece->out + at, piece->in + at, stream + used, length, piece->decrypt);
        ghash_absorb(state->sum, &h, stream + used, length);
        used += length;
        at += length;
    }

    if (!piece->tag) return;
    gcm_lengths_block(stream, state);
    ghash_absorb(state->sum, &h, stream, AES_BLOCK_BYTES);
    ghash_store(piece->tag, v32_xor(ghash_load(state->sum), tag_mask));
}

static void aes_gcm(aead_state *state, const aead_piece *piece, aes_rounds rounds, rk_cpu cpu) {
#ifdef RK_USES_AES_CLMUL
    if (cpu_has(cpu, CPU_AES | CPU_CLMUL)) {
        gcm_on_hardware(state, piece, rounds, cpu_has(cpu, CPU_VAES));
        return;
    }
#endif
    (void)cpu;
    gcm_sliced(state, piece, rounds);
}

void aes128_gcm(aead_state *state, const aead_piece *piece, rk_cpu cpu) {
    aes_gcm(state, piece, AES128_ROUNDS, cpu);
}

void aes256_gcm(aead_state *state, const aead_piece *piece, rk_cpu cpu) {
    aes_gcm(state, piece, AES256_ROUNDS, cpu);
}
