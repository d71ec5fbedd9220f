/* The long loops of AES-GCM on AES and carry-less instructions, for one width of register.
 * aes_gcm_ni.h includes this once for each width, after defining:
 *
 *   WIDE, WIDE_(name)   the register's type, and the name of a function on it
 *   WIDE_USES           the RK_USES_* attribute for its instructions
 *   WIDE_OP(name)       an intrinsic on it
 *   WIDE_AES, WIDE_AES_LAST, WIDE_CLMUL
 *                       a round, the last round and a carry-less product, on each of its blocks
 *
 * and, as WIDE_(name): repeat, first, fold and indices. */

#define WIDE_BLOCKS ((int)(sizeof(WIDE) / AES_BLOCK_BYTES))
#define WIDE_BATCH (GCM_REGISTERS * sizeof(WIDE))

typedef WIDE __attribute__((may_alias, aligned(1))) WIDE_(bytes);

/* Volatile, so that the compiler reads the caller's bytes only once. */
WIDE_USES RK_INLINE WIDE WIDE_(load)(const void *bytes) {
    return *(const volatile WIDE_(bytes) *)bytes;
}

WIDE_USES RK_INLINE WIDE WIDE_(reverse)(WIDE x) {
    return WIDE_OP(shuffle_epi8)(
        x, WIDE_(repeat)(_mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)));
}

/* Adds a * b to a product that is kept as its parts at x^0, x^64 and x^128. */
WIDE_USES RK_INLINE void WIDE_(accumulate)(WIDE parts[3], WIDE a, WIDE b) {
    parts[0] ^= WIDE_CLMUL(a, b, 0x00);
    parts[1] ^= WIDE_CLMUL(a, b, 0x01) ^ WIDE_CLMUL(a, b, 0x10);
    parts[2] ^= WIDE_CLMUL(a, b, 0x11);
    /* Keeps the compiler from putting off the sums, and spilling every product until then. */
    __asm__("" : "+x"(parts[0]), "+x"(parts[1]), "+x"(parts[2]));
}

/* The product over x^128, summed over the blocks of the register. Each step divides by x^64: the
 * upper word moves down, and the lower is multiplied by x^-64 = x^64 + x^63 + x^62 + x^57. */
WIDE_USES RK_INLINE __m128i WIDE_(reduce)(const WIDE parts[3]) {
    const WIDE modulus = WIDE_OP(set1_epi64x)((int64_t)GCM_MODULUS_UPPER);
    WIDE sum = parts[0];
    RK_UNROLL
    for (int i = 1; i < 3; i++)
        sum = parts[i] ^ WIDE_OP(shuffle_epi32)(sum, 0x4e) ^ WIDE_CLMUL(sum, modulus, 0x00);
    return WIDE_(fold)(sum);
}

/* A power of H for each block of a batch, the highest first. */
WIDE_USES RK_INLINE void WIDE_(powers)(WIDE powers[GCM_REGISTERS], __m128i h) {
    enum { COUNT = GCM_REGISTERS * WIDE_BLOCKS };
    __m128i falling[COUNT];
    falling[COUNT - 1] = h;
    RK_UNROLL
    for (int n = 2; n <= COUNT; n++)
        falling[COUNT - n] = gcm_multiply(falling[COUNT - n / 2], falling[COUNT - (n + 1) / 2]);
    rk_copy(powers, falling, sizeof falling);
}

/* Adds register i of a batch to the product. The sum so far joins the first block, which callers
 * take last, so that the others need not wait for it. */
WIDE_USES RK_INLINE void WIDE_(hash_register)(WIDE parts[3], __m128i sum,
                                              const WIDE powers[GCM_REGISTERS], const void *batch,
                                              int i) {
    WIDE x = WIDE_(reverse)(WIDE_(load)((const uint8_t *)batch + sizeof(WIDE) * i));
    if (i == 0) x ^= WIDE_(first)(sum);
    WIDE_(accumulate)(parts, x, powers[i]);
}

WIDE_USES RK_INLINE __m128i WIDE_(hash_batch)(__m128i sum, const WIDE powers[GCM_REGISTERS],
                                              const void *bytes) {
    WIDE parts[3] = {0};
    RK_UNROLL
    for (int i = GCM_REGISTERS - 1; i >= 0; i--) WIDE_(hash_register)(parts, sum, powers, bytes, i);
    return WIDE_(reduce)(parts);
}

/* Hashes every whole batch, and returns how many bytes that was. */
WIDE_USES RK_NOINLINE static size_t WIDE_(hash_batches)(gcm_hardware *gcm, const uint8_t *bytes,
                                                        size_t length) {
    if (length < WIDE_BATCH) return 0;
    WIDE powers[GCM_REGISTERS];
    WIDE_(powers)(powers, gcm->h);
    size_t at = 0;
    for (; length - at >= WIDE_BATCH; at += WIDE_BATCH)
        gcm->sum = WIDE_(hash_batch)(gcm->sum, powers, bytes + at);
    return at;
}

WIDE_USES RK_INLINE void WIDE_(round)(WIDE x[GCM_REGISTERS], __m128i key) {
    RK_UNROLL
    for (int i = 0; i < GCM_REGISTERS; i++) x[i] = WIDE_AES(x[i], WIDE_(repeat)(key));
}

/* Encrypts or decrypts, and hashes, every whole batch, and returns how many bytes that was. The
 * ciphertext of each waits in a private copy, and is hashed between the rounds of the next, on
 * other units of the CPU.
 */
WIDE_USES RK_NOINLINE static size_t WIDE_(mix_batches)(gcm_hardware *gcm, const aead_piece *piece) {
    const aead_piece p = *piece;
    if (p.length < WIDE_BATCH) return 0;
    WIDE powers[GCM_REGISTERS], waiting[GCM_REGISTERS];
    WIDE_(powers)(powers, gcm->h);
    const WIDE step = WIDE_(repeat)(_mm_cvtsi32_si128(WIDE_BLOCKS));
    const int rounds = (int)gcm->rounds;
    WIDE counter = WIDE_OP(add_epi32)(WIDE_(repeat)(gcm->counter), WIDE_(indices)());
    size_t at = 0;
    for (; p.length - at >= WIDE_BATCH; at += WIDE_BATCH) {
        WIDE x[GCM_REGISTERS], parts[3] = {0};
        RK_UNROLL
        for (int i = 0; i < GCM_REGISTERS; i++) {
            x[i] = WIDE_(reverse)(counter) ^ WIDE_(repeat)(gcm->keys[0]);
            counter = WIDE_OP(add_epi32)(counter, step);
        }
        int round = 1;
        if (at) {
            RK_UNROLL
            for (int i = GCM_REGISTERS - 1; i >= 0; i--) {
                WIDE_(round)(x, gcm->keys[round++]);
                WIDE_(hash_register)(parts, gcm->sum, powers, waiting, i);
            }
            gcm->sum = WIDE_(reduce)(parts);
        }
        RK_NO_UNROLL
        for (; round < rounds; round++) WIDE_(round)(x, gcm->keys[round]);
        RK_UNROLL
        for (int i = 0; i < GCM_REGISTERS; i++) {
            const WIDE given = WIDE_(load)(p.in + at + sizeof(WIDE) * i);
            const WIDE mixed = WIDE_AES_LAST(x[i], WIDE_(repeat)(gcm->keys[rounds]) ^ given);
            *(WIDE_(bytes) *)(p.out + at + sizeof(WIDE) * i) = mixed;
            waiting[i] = p.decrypt ? given : mixed;
        }
    }
    gcm->sum = WIDE_(hash_batch)(gcm->sum, powers, waiting);
    gcm->counter = _mm_add_epi32(gcm->counter, _mm_cvtsi32_si128((int)(at / AES_BLOCK_BYTES)));
    return at;
}

#undef WIDE
#undef WIDE_
#undef WIDE_USES
#undef WIDE_OP
#undef WIDE_AES
#undef WIDE_AES_LAST
#undef WIDE_CLMUL
#undef WIDE_BLOCKS
#undef WIDE_BATCH
