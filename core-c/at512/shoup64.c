#define ntt_shoup64 ntt_shoup64_512
#define SOURCE "../ntt/kernels/shoup64.c"
#include "../vec/at512.inc.h"
