/* The routes name these functions on residues, which have no interval build. A proof starts from
 * residues and ends at them, so it calls none. */
#include <stdlib.h>

#define NEVER_CALLED(name) \
    void name(void) { abort(); }

NEVER_CALLED(crt_recombine)
NEVER_CALLED(reorder)
NEVER_CALLED(residues_add)
NEVER_CALLED(residues_copy)
NEVER_CALLED(residues_reduce)
NEVER_CALLED(residues_reduce_short)
NEVER_CALLED(residues_unzip)
NEVER_CALLED(residues_zip)
