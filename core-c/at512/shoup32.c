#define ntt_shoup32 ntt_shoup32_512
#define SOURCE "../ntt/kernels/shoup32.c"
#include "../vec/at512.inc.h"
