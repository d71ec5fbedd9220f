#define ntt_shoup31 ntt_shoup31_512
#define SOURCE "../ntt/kernels/shoup31.c"
#include "../vec/at512.inc.h"
