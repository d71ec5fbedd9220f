#include <stddef.h>

int memcmp(const void *a, const void *b, size_t length);
void *memcpy(void *target, const void *source, size_t length);
void *memset(void *target, int byte, size_t length);
int strcmp(const char *a, const char *b);
