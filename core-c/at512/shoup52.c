#define ntt_shoup52 ntt_shoup52_512
#define SOURCE "../ntt/kernels/shoup52.c"
#include "../vec/at512.inc.h"
