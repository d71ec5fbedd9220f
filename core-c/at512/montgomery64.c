#define ntt_montgomery64 ntt_montgomery64_512
#define SOURCE "../ntt/kernels/montgomery64.c"
#include "../vec/at512.inc.h"
