#define ntt_barrett16 ntt_barrett16_512
#define SOURCE "../ntt/kernels/barrett16.c"
#include "../vec/at512.inc.h"
