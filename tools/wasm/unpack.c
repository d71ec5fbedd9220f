/* The inverse of tools/bundle/pack.mjs, which explains the format. A page runs it once, and
 * JavaScript's interpreter would take longer over it than over the exchange that follows. Every
 * bundle carries it, and a baseline compiler inlines nothing, so it is one short function. Its
 * input is a constant of the build, and is not checked. */
#include <stdint.h>

/* The parts of the text, in order. The forms follow them. */
enum { OUTLINE, OFFSETS, OPERANDS, LOCALS, CODE, STREAMS };

/* Any other mark sends the reader to the stream whose number it is, modulo STREAMS. */
enum { STOP = '!', REPEAT = '&', TO_OUTLINE = '(', END_OF_PART = ',' };

/* The cursor of the form that is being read. It takes the place of the first, which is empty. */
enum { FORM = STREAMS, MAX_FORMS = 1024 };

static const uint8_t *cursor[FORM + MAX_FORMS + 2];

static struct {
    uint8_t
        recent[256]; /* The locals, latest first, each less its place: so zeros list them all. */
    uint32_t last_offset[MAX_FORMS];
} function;

/* `text` must have a zero after it. Writes the module from that zero on, and returns its end. */
uint8_t *unpack(uint8_t *text) {
    uint8_t *out = text;
    cursor[OUTLINE] = text;
    for (const uint8_t **part = cursor; *out;) {
        if (*out++ == END_OF_PART) *++part = out;
    }

    for (uint32_t stream = OUTLINE, form = 0, n = 0;;) {
        const uint32_t c = *cursor[stream]++;
        if (c > '9') {
            n = 64 * n + ((c - 'a') & 63);
            if (stream == CODE) {
                form = n;
                cursor[FORM] = cursor[FORM + 1 + form];
            } else {
                if (stream == LOCALS) {
                    const uint32_t local = function.recent[n] + n;
                    for (; n; n--) function.recent[n] = function.recent[n - 1] - 1;
                    n = function.recent[0] = (uint8_t)local;
                } else if (stream == OFFSETS) {
                    const uint32_t steps = (n >> 2) ^ -(n >> 1 & 1);
                    n = function.last_offset[form] += steps << (4 * (n & 1));
                    for (; n > 127; n >>= 7) *out++ = (uint8_t)(n | 128);
                }
                *out++ = (uint8_t)n;
            }
            if (stream != OUTLINE) stream = FORM;
            n = 0;
        } else if (c >= '0') {
            n = 10 * n + c - '0' + 1;
        } else if (c == STOP) {
            return out;
        } else if (c == REPEAT) {
            __builtin_memcpy(out, out - 2, 2);
            out += 2;
        } else {
            if (c == TO_OUTLINE) __builtin_memset(&function, 0, sizeof function);
            stream = c % STREAMS;
        }
    }
}
