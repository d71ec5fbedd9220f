#include "keccak.h"

/* rc(j + 7i) at bit 2^j - 1 of round i (FIPS 202, Algorithm 5). */
const uint64_t keccak_round_constants[24] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};
static const int rho[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                            25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};
#define ROL(x, n) ((x) << (n) | (x) >> ((64 - (n)) & 63))
void keccak_permute(uint64_t a[25]) {
    for (int round = 0; round < 24; round++) {
        uint64_t c[5], b[25];
        RK_UNROLL
        for (int x = 0; x < 5; x++) c[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
        RK_UNROLL
        for (int i = 0; i < 25; i++) {
            int x = i % 5, y = i / 5;
            uint64_t t = a[i] ^ c[(x + 4) % 5] ^ ROL(c[(x + 1) % 5], 1);
            b[y + 5 * ((2 * x + 3 * y) % 5)] = ROL(t, rho[i]);
        }
        RK_UNROLL
        for (int i = 0; i < 25; i++)
            a[i] = b[i] ^ (~b[i / 5 * 5 + (i + 1) % 5] & b[i / 5 * 5 + (i + 2) % 5]);
        a[0] ^= keccak_round_constants[round];
    }
}

void keccak(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length, size_t rate,
            uint8_t suffix) {
    uint64_t state[25] = {0};
    uint8_t *bytes = (uint8_t *)state;
    for (; in_length >= rate; in += rate, in_length -= rate) {
        for (size_t i = 0; i < rate / 8; i++) state[i] ^= load_u64(in + 8 * i);
        keccak_permute(state);
    }
    for (size_t i = 0; i < in_length / 8; i++) state[i] ^= load_u64(in + 8 * i);
    for (size_t i = in_length & ~(size_t)7; i < in_length; i++) bytes[i] ^= in[i];
    bytes[in_length] ^= suffix;
    bytes[rate - 1] ^= 0x80;
    while (out_length > 0) {
        size_t step = out_length < rate ? out_length : rate;
        keccak_permute(state);
        rk_copy(out, bytes, step);
        out += step, out_length -= step;
    }
}
