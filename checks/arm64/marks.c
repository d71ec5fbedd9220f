#include "marks.h"

#include <unistd.h>

#include "../safety/native/replay.h"

void trace_mark(int mark, rk_cpu allowed) { syscall(MARK_CALL, mark, current_call, allowed); }
