#include <stddef.h>

_Noreturn void abort(void);
_Noreturn void exit(int status);
void *calloc(size_t count, size_t size);
int rand(void);
