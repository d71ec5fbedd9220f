/* The wider lemmas again, on AVX-512. */
#include <stdio.h>
#include <stdlib.h>

#define SOURCE "../../test/bounds/lemmas_wide.c"
#include "vec/at512.inc.h"
