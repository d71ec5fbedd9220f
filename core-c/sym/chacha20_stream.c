#define VEC_PREFER_SCALAR
#include "chacha20_stream.h"

#include "chacha20.h"

_Static_assert(CHACHA_BATCH_BYTES + CHACHA_BLOCK_BYTES <= CHACHA_STREAM_SLACK, "a batch fits");

uint8_t *chacha_stream_read(uint8_t *buffer, const chacha_stream *stream, size_t position,
                            size_t length) {
    static const int32_t lanes[] = {0, 1, 2, 3, 4, 5, 6, 7};
    _Static_assert(sizeof lanes >= sizeof(v32), "each lane has a counter");
    const size_t skipped = position % CHACHA_BLOCK_BYTES;
    RK_NO_UNROLL
    for (size_t at = 0; at < skipped + length; at += CHACHA_BATCH_BYTES) {
        const v32 first = v32_splat((int32_t)((position + at) / CHACHA_BLOCK_BYTES));
        v32 words[CHACHA_WORDS];
        chacha_blocks(words, stream->key, stream->nonce,
                      v32_add_wrap(first, v32_load_bytes(lanes)));
        chacha_store_blocks(buffer + at, words);
    }
    return buffer + skipped;
}
