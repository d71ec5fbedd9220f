/* How secrets.c speaks to tracer.c: by a system call that does not exist. Its arguments are one of
 * these marks, the number of the recorded call, and the optional features that the call may use. */
enum { MARK_CALL = 0x7000 };
enum { MARK_RECORD, MARK_COMPARE, MARK_PAUSE, MARK_RESUME, MARK_END };
