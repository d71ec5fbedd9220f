/* Lets the objects that are built for valgrind run without it. */
#define RK_CHECK_TIMING
#include "ct.h"

void ct_declassify(public_value which, void *bytes, size_t length) {
    (void)which, (void)bytes, (void)length;
}
