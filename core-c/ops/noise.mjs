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
  noiseStatus: enumeration('NOISE', ['OK', 'BAD_TAG']),
};

/**
 * A cipher's operations, whose names begin with `prefix`. `high` and `low` are the halves of the
 * message's counter.
 * @type {(prefix: string, cpu?: import('./params.mjs').CpuFeature[]) => Record<string, import('./params.mjs').Operation>}
 */
export function cipherOperations(prefix, cpu) {
  const common = [
    number('high', 0, MAX_WORD),
    number('low', 0, MAX_WORD),
    number('length', 0, MAX_MESSAGE - TAG),
    input('key', BLOCK, secret),
    input('associated', undefined, secret),
  ];
  const sealed = `length + ${TAG}`;
  return {
    [`${prefix}Seal`]: {
      params: [...common, output('message', sealed), input('plaintext', 'length', secret)],
      cpu,
    },
    [`${prefix}Open`]: {
      params: [...common, output('plaintext', 'length', secret), input('message', sealed)],
      cpu,
    },
    [`${prefix}Rekey`]: { params: [update('key', BLOCK, secret)], cpu },
  };
}

const symmetric = update('symmetric', facts.NOISE_SYMMETRIC_BYTES, secret);

/** @type {import('./params.mjs').Module} */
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
    noiseAbsorb: { params: [symmetric, input('field')], cpu: ['sha256'] },
    noiseMix: {
      params: [
        number('alsoHash', 0, 1),
        symmetric,
        input('field'),
        input('sharedSecret', BLOCK, secret),
      ],
      cpu: ['sha256'],
    },
    noiseSplit: { params: [symmetric], cpu: ['sha256'] },
    ...cipherOperations('noiseChacha'),
  },
};
