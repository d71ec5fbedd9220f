#define ntt_goldilocks64 ntt_goldilocks64_512
#define SOURCE "../ntt/kernels/goldilocks64.c"
#include "../vec/at512.inc.h"
