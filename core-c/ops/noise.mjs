import { enumeration } from './facts.mjs';
import { input, number, output, secret, update } from './params.mjs';

/** The length of a hash, of a chaining key, of a cipher's key and of a KEM's shared secret. */
const BLOCK = 32;
const TAG = 16;
/** Noise's limit, so that a length fits two bytes. */
const MAX_MESSAGE = 65535;
const MAX_WORD = 2 ** 32 - 1;

/** noise/symmetric.c has the struct, and asserts these of it. */
const facts = {
  NOISE_BLOCK_BYTES: BLOCK,
  NOISE_TAG_BYTES: TAG,
  NOISE_MAX_MESSAGE_BYTES: MAX_MESSAGE,
  NOISE_SYMMETRIC_BYTES: 3 * BLOCK,
  NOISE_HASH_AT: 0,
  NOISE_CHAINING_KEY_AT: BLOCK,
  NOISE_KEY_AT: 2 * BLOCK,
  noiseStepKind: enumeration('STEP', ['MIX_HASH', 'MIX_KEY', 'MIX_KEY_AND_HASH', 'SPLIT']),
  noiseStatus: enumeration('NOISE', ['OK', 'BAD_TAG']),
};

/**
 * A cipher's one operation, which seals a text of `length` bytes, or opens one. `high` and `low` are
 * the halves of its counter.
 */
export const CIPHER_PARAMS = [
  number('opening', 0, 1),
  number('high', 0, MAX_WORD),
  number('low', 0, MAX_WORD),
  number('length', 0, MAX_MESSAGE - TAG),
  input('key', BLOCK, secret),
  input('associated', undefined, secret),
  output('result', `length + (opening ? 0 : ${TAG})`, secret),
  input('given', `length + (opening ? ${TAG} : 0)`, secret),
];

/**
 * Each operation adds a binding to every page that has a channel, so there are few.
 * @type {import('./params.mjs').Module}
 */
export default {
  sources: [
    ...['sha2', 'sha256', 'hmac', 'chacha20_poly1305'].map((name) => `sym/${name}.c`),
    ...['symmetric', 'chacha'].map((name) => `noise/${name}.c`),
  ],
  stack: 4096,
  facts,
  operations: {
    noiseStart: {
      params: [
        output('symmetric', facts.NOISE_SYMMETRIC_BYTES, secret),
        input('name'),
        input('prologue', undefined, secret),
        input('initiatorKey'),
        input('responderKey'),
      ],
      cpu: ['sha256'],
    },
    noiseStep: {
      params: [
        number('step', 0, facts.noiseStepKind.names.length - 1),
        update('symmetric', facts.NOISE_SYMMETRIC_BYTES, secret),
        input('field'),
        input('sharedSecret', undefined, secret),
      ],
      cpu: ['sha256'],
    },
    noiseChacha: { params: CIPHER_PARAMS },
  },
};
