#define crt_recombine crt_recombine_512
#define SOURCE "../poly/recombine.c"
#include "../vec/at512.inc.h"
