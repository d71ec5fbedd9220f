/* run_papers ROOT INVERSE_ROOT C0 C1 X...: prints X after each function of papers.h, a line each.
 */
#include <stdio.h>
#include <stdlib.h>

#include "../../support/poly/papers.h"

enum { THIRD = 8193 /* 1/3 (mod q) */ };

int main(int count, char **args) {
    if (count != 5 + PAPER_N) return 2;
    for (int which = 0; which < 3; which++) {
        int32_t x[PAPER_N], table[PAPER_N];
        for (size_t i = 0; i < PAPER_N; i++) x[i] = atoi(args[5 + i]);
        paper_table(table, atoi(args[which == 1 ? 2 : 1]), which == 2 ? 1 : THIRD);
        if (which == 0) kred_forward(x, table);
        if (which == 1) kred_inverse(x, table, atoi(args[3]), atoi(args[4]));
        if (which == 2) naive_forward(x, table, PAPER_Q);
        for (size_t i = 0; i < PAPER_N; i++) printf("%d%c", x[i], i + 1 < PAPER_N ? ' ' : '\n');
    }
    return 0;
}
