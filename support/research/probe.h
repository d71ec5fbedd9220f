/* A way into steps of the core that no operation isolates: natively through probe-main.c, or as
 * the export of a WASM module. Runs step `which` and returns the number of bytes written. Both
 * buffers are aligned and hold PROBE_BYTES. */
#include "base.h"

enum { PROBE_BYTES = 16384 };

size_t probe(uint32_t which, void *out, void *in, size_t length);
