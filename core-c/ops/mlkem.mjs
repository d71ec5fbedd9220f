import { enumeration, formula } from './facts.mjs';
import { input, number, output, random, scratch, secret } from './params.mjs';

/** ML-KEM without its table entries, for the modules that build on it. */
export const MLKEM_SOURCES = [
  ...['keccak', 'keccak_lanes', 'keccak_jobs'].map((name) => `sym/${name}.c`),
  ...['mlkem', 'algebra', 'ntt', 'pack', 'sample', 'tables'].map((name) => `mlkem/${name}.c`),
];

/** Sizes are those of FIPS 203, Table 3. mlkem/keys.h has the states, and asserts their sizes. */
export const facts = {
  MLKEM_MIN_K: 2,
  MLKEM_MAX_K: 4,
  /** d, then z. */
  MLKEM_SEED_BYTES: 64,
  MLKEM_Z_BYTES: 32,
  MLKEM_MESSAGE_BYTES: 32,
  MLKEM_SECRET_BYTES: 32,
  /** k polynomials of 256 coefficients, at 12 bits each. */
  MLKEM_ENCODED_VECTOR_BYTES: formula('k', '384 * k'),
  /** The encoded t, then rho. */
  MLKEM_PUBLIC_KEY_BYTES: formula('k', '384 * k + 32'),
  MLKEM_KEY_AND_HASH_BYTES: formula('k', '384 * k + 64'),
  /** The encoded s, the public key, its hash, and z. */
  MLKEM_EXPANDED_BYTES: formula('k', '768 * k + 96'),
  /** 32 (du k + dv), where (du, dv) is (11, 5) for k = 4 and otherwise (10, 4). */
  MLKEM_CIPHERTEXT_BYTES: formula('k', '(k - 4 ? 320 * k + 128 : 1568)'),
  /** The public key and its hash, then t and the matrix at 512 bytes for each polynomial. */
  MLKEM_PUBLIC_STATE_BYTES: formula('k', '384 * k + 64 + 512 * k * (k + 1)'),
  MLKEM_PUBLIC_KEY_AT: 0,
  /** The seed, then s. */
  MLKEM_PRIVATE_STATE_BYTES: formula('k', '64 + 512 * k'),
  MLKEM_SEED_AT: 0,
  mlkemStatus: enumeration('MLKEM', ['OK', 'UNREDUCED_PUBLIC_KEY', 'WRONG_HASH', 'INCONSISTENT']),
};

const PUBLIC_KEY = facts.MLKEM_PUBLIC_KEY_BYTES.expression;
const CIPHERTEXT = facts.MLKEM_CIPHERTEXT_BYTES.expression;
const PUBLIC_STATE = facts.MLKEM_PUBLIC_STATE_BYTES.expression;
const PRIVATE_STATE = facts.MLKEM_PRIVATE_STATE_BYTES.expression;

const k = number('k', facts.MLKEM_MIN_K, facts.MLKEM_MAX_K);
const m = random('m', facts.MLKEM_MESSAGE_BYTES);
const newKeyPair = [
  output('publicState', PUBLIC_STATE),
  output('privateState', PRIVATE_STATE, secret),
];
const keyPair = [input('publicState', PUBLIC_STATE), input('privateState', PRIVATE_STATE, secret)];
const sharedSecret = output('sharedSecret', facts.MLKEM_SECRET_BYTES, secret);
const encapsulation = [output('ciphertext', CIPHERTEXT), sharedSecret];

/** @type {import('./params.mjs').Module} */
export default {
  sources: [...MLKEM_SOURCES, 'mlkem/api.c', 'sym/keccak_answer.c'],
  knownAnswers: ['keccak_gives_known_answer'],
  stack: 17408,
  facts,
  operations: {
    mlkemGenerate: {
      cpu: ['sha3', 'avx512'],
      params: [k, ...newKeyPair, random('seed', facts.MLKEM_SEED_BYTES)],
    },
    /** Status 1 if every byte is a hex digit in ASCII. */
    mlkemSeedIsHex: { stack: 1024, params: [input('seed', facts.MLKEM_SEED_BYTES, secret)] },
    mlkemImportPublic: {
      cpu: ['sha3', 'avx512'],
      params: [k, output('publicState', PUBLIC_STATE), input('publicKey', PUBLIC_KEY)],
    },
    mlkemImportExpanded: {
      cpu: ['sha3', 'avx512'],
      params: [
        k,
        number('thorough', 0, 1),
        ...newKeyPair,
        input('sBytes', facts.MLKEM_ENCODED_VECTOR_BYTES.expression, secret),
        input('keyAndHash', facts.MLKEM_KEY_AND_HASH_BYTES.expression),
        input('z', facts.MLKEM_Z_BYTES, secret),
      ],
    },
    mlkemExportExpanded: {
      params: [k, output('expanded', facts.MLKEM_EXPANDED_BYTES.expression, secret), ...keyPair],
    },
    mlkemEncapsulate: {
      cpu: ['sha3', 'avx512'],
      params: [k, ...encapsulation, input('publicState', PUBLIC_STATE), m],
    },
    mlkemEncapsulateTo: {
      cpu: ['sha3', 'avx512'],
      params: [
        k,
        ...encapsulation,
        input('publicKey', PUBLIC_KEY),
        m,
        scratch('publicState', PUBLIC_STATE),
      ],
    },
    mlkemDecapsulate: {
      cpu: ['sha3', 'avx512'],
      params: [k, sharedSecret, ...keyPair, input('ciphertext', CIPHERTEXT)],
    },
  },
};
