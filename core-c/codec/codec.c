/* What key files do to secret bytes: base64 (RFC 4648) and comparison. The alphabet
 * is computed with masks, since a table would be indexed by the secret. */
#include "../ct.h"
#include "codec_ops.h"

/* The alphabet is five runs of consecutive characters. */
#define RUNS 5
typedef struct {
    uint8_t character, digit, extent; /* the first of each, and how many follow it */
} run;

static const run alphabets[BASE64_COUNT][RUNS] = {
    [BASE64_STANDARD] = {{'A', 0, 25}, {'a', 26, 25}, {'0', 52, 9}, {'+', 62, 0}, {'/', 63, 0}},
    [BASE64_URL_SAFE] = {{'A', 0, 25}, {'a', 26, 25}, {'0', 52, 9}, {'-', 62, 0}, {'_', 63, 0}},
};

/* in: digit < 64 */
static uint8_t character_of(uint32_t digit, const run *alphabet) {
    uint32_t character = 0;
    RK_NO_UNROLL
    for (const run *r = alphabet; r < alphabet + RUNS; r++) {
        uint32_t inside = ct_mask_within(digit, r->digit, (uint32_t)r->digit + r->extent);
        character |= inside & (digit - r->digit + r->character);
    }
    return (uint8_t)character;
}

/* out: 64 + the digit for a character of the alphabet, and 0 for any other */
static uint32_t tagged_digit_of(uint32_t character, const run *alphabet) {
    uint32_t tagged = 0;
    RK_NO_UNROLL
    for (const run *r = alphabet; r < alphabet + RUNS; r++) {
        uint32_t inside =
            ct_mask_within(character, r->character, (uint32_t)r->character + r->extent);
        tagged |= inside & (64 + character - r->character + r->digit);
    }
    return tagged;
}

int32_t rk_base64_encode(uint32_t alphabet, uint32_t groups, uint8_t *text, const uint8_t *bytes) {
    RK_NO_UNROLL
    for (; groups > 0; groups--) {
        uint32_t word = 0;
        RK_NO_UNROLL
        for (int i = 0; i < 3; i++) word = word << 8 | *bytes++;
        RK_NO_UNROLL
        for (int i = 3; i >= 0; i--)
            *text++ = character_of(word >> 6 * i & 63, alphabets[alphabet]);
    }
    return 0;
}

int32_t rk_base64_decode(uint32_t alphabet, uint32_t groups, uint8_t *bytes, const uint8_t *text) {
    RK_NO_UNROLL
    for (; groups > 0; groups--) {
        uint32_t word = 0;
        RK_NO_UNROLL
        for (int i = 0; i < 4; i++)
            word = word << 6 | (tagged_digit_of(*text++, alphabets[alphabet]) & 63);
        RK_NO_UNROLL
        for (int i = 2; i >= 0; i--) *bytes++ = (uint8_t)(word >> 8 * i);
    }
    return 0;
}

/* The layout of a well-formed file is the same for every key, so a parser may branch on it. */
int32_t rk_base64_mask(uint32_t alphabet, uint32_t size, uint8_t *layout, const uint8_t *text) {
    RK_NO_UNROLL
    for (uint32_t i = 0; i < size; i++) {
        uint32_t character = text[i];
        uint32_t hidden = ct_mask_within(tagged_digit_of(character, alphabets[alphabet]), 64, 127);
        layout[i] = (uint8_t)(character ^ (hidden & (character ^ 'A')));
    }
    return 0;
}

int32_t rk_compare_bytes(uint32_t size, const uint8_t *a, const uint8_t *b) {
    int32_t differ = (int32_t)(ct_mask_differ(a, b, size) & 1);
    ct_declassify(PUBLIC_INPUT_VALID, &differ, sizeof differ);
    return differ;
}
