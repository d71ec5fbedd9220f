/* ChaCha20's key stream (RFC 8439), from any place in it. */
#ifndef RK_SYM_CHACHA20_STREAM_H
#define RK_SYM_CHACHA20_STREAM_H

#include "../base.h"

/* Whole blocks are made, up to sixteen at once, so a buffer needs this many bytes more. */
enum { CHACHA_STREAM_SLACK = 17 * 64 };

typedef struct {
    uint8_t key[32], nonce[12];
} chacha_stream;

/* Writes to `buffer`, and returns the place in it of the `length` bytes that start at byte
 * `position` of the stream. */
uint8_t *chacha_stream_read(uint8_t *buffer, const chacha_stream *stream, size_t position,
                            size_t length);

#endif
