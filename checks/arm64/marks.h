/* A program passes a mark to tracer.c by a system call that does not exist. Its arguments are the
 * mark, the number of the recorded call, and the optional features that the call may use. */
#include "../safety/native/trace.h"

enum { MARK_CALL = 0x7000 };
