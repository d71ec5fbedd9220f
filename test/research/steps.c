/* The inner steps of both schemes, in the order of STEPS in steps.c.test.mjs. */
#include "../../support/research/probe.h"

#include "research/newhope/codec.h"
#include "research/newhope/kred1024.h"
#include "research/newhope/sample.h"
#include "research/nttru/digest.h"
#include "research/nttru/nttru.h"
#include "research/nttru/stream.h"
#include "sym/sha2.h"

enum {
    AES,
    SHA512,
    SHORT,
    NTTRU_NTT,
    NTTRU_KEYS,
    INVERTIBLE,
    DECRYPT,
    UNIFORM,
    NOISE,
    NTT,
    SHARED,
    HELP_REC,
    REC
};

/* Past 256 blocks, and not a whole number of the widest batches. */
enum { STREAM_BYTES = 4096 + 128 };

size_t probe(uint32_t which, void *out, void *in, size_t length) {
    uint8_t *from = in, *to = out;
    nttru_poly c, f;
    newhope_fields fields;
    newhope_uniform uniform;
    coef16 bits[NEWHOPE_KEY_BITS];
    switch (which) {
    case AES:
        nttru_stream(out, STREAM_BYTES, in, 0);
        return STREAM_BYTES;
    case SHA512:
        if (length == NTTRU_MESSAGE_BYTES)
            nttru_digest(out, in);
        else
            sha512(out, in, length);
        return 64;
    case SHORT:
        nttru_sample(out, in);
        return sizeof c;
    case NTTRU_NTT:
        nttru_forward(in);
        rk_copy(out, in, sizeof c);
        return sizeof c;
    case NTTRU_KEYS:
        return nttru_keys_from_stream(to + NTTRU_POLY_BYTES, to, in) ? 2 * NTTRU_POLY_BYTES : 0;
    case INVERTIBLE:
        for (size_t i = 0; i < length / NTTRU_SAMPLE_BYTES; i++) {
            uint8_t keys[2][NTTRU_POLY_BYTES];
            to[i] = nttru_keys_from_stream(keys[0], keys[1], from + NTTRU_SAMPLE_BYTES * i);
        }
        return length / NTTRU_SAMPLE_BYTES;
    case DECRYPT:
        nttru_unpack(&c, from), nttru_unpack(&f, from + NTTRU_POLY_BYTES);
        nttru_decrypt(&c, &f);
        nttru_pack_message(out, &c);
        return NTTRU_MESSAGE_BYTES;
    case UNIFORM:
        newhope_uniform_start(&uniform, &fields, in);
        for (size_t i = 0; i < from[NEWHOPE_SEED_BYTES]; i++)
            newhope_sample_noise(out, in, 0, &uniform);
        newhope_uniform_finish(&uniform);
        for (size_t i = 0; i < NEWHOPE_N; i++)
            store_u32(to + 4 * i, (uint32_t)(fields.at[i] + NEWHOPE_UNIFORM_OFFSET));
        return sizeof(newhope_poly);
    case NOISE:
        newhope_sample_noise(out, in, from[NEWHOPE_SEED_BYTES], NULL);
        return sizeof(newhope_poly);
    case NTT:
        kred1024_forward(out, in);
        return sizeof(newhope_poly);
    case SHARED:
        newhope_shared_value(out, (void *)(from + sizeof(newhope_poly)), in);
        return sizeof(newhope_poly);
    case HELP_REC:
        newhope_sample_dither(bits, from + sizeof(newhope_poly));
        newhope_help_rec(&fields, in, bits);
        newhope_pack_bits(out, fields.at, NEWHOPE_N, 2);
        return NEWHOPE_HINT_BYTES;
    case REC:
        newhope_unpack_bits(fields.at, from + sizeof(newhope_poly), NEWHOPE_N, 2);
        newhope_rec(bits, in, &fields);
        newhope_pack_bits(out, bits, NEWHOPE_KEY_BITS, 1);
        return NEWHOPE_KEY_BITS / 8;
    default:
        __builtin_trap();
    }
}
