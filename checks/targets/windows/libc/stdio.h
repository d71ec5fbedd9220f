/* This folder declares what the replay programs use of a C library. Most of it is in msvcrt.dll. */
#include <stdarg.h>
#include <stddef.h>

typedef struct FILE FILE;

enum { SEEK_SET };

FILE *fopen(const char *path, const char *mode);
size_t fread(void *items, size_t size, size_t count, FILE *file);
int fseek(FILE *file, long offset, int origin);
long ftell(FILE *file);
int printf(const char *format, ...);
int vprintf(const char *format, va_list values);
