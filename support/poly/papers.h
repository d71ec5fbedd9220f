/* Two scalar transforms exactly as their papers print them, as baselines. Neither is shipped: the
 * first divides, and the second needs 64-bit products. */
#include <stddef.h>
#include <stdint.h>

enum { PAPER_N = 1024, PAPER_Q = 12289 };

/* table[i] = factor * root^br(i), in [0, q) */
void paper_table(int32_t table[PAPER_N], int32_t root, int32_t factor);

/* Scott's listing 1.2, with `%`. */
void naive_forward(int32_t x[PAPER_N], const int32_t table[PAPER_N], int32_t q);

/* Longa and Naehrig's algorithms 3 and 4. Their tables carry the factor 1/3. */
void kred_forward(int32_t x[PAPER_N], const int32_t table[PAPER_N]);
void kred_inverse(int32_t x[PAPER_N], const int32_t table[PAPER_N], int32_t c0, int32_t c1);
