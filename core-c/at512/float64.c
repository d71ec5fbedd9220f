#define ntt_float64 ntt_float64_512
#define SOURCE "../ntt/kernels/float64.c"
#include "../vec/at512.inc.h"
