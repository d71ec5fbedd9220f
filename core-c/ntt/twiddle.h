/* A public factor, in the form that the including file's arithmetic multiplies by. */
#ifndef RK_NTT_TWIDDLE_H
#define RK_NTT_TWIDDLE_H

typedef struct {
    lanes value, companion;
} twiddle;

#endif
