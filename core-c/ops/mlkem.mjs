import { input, number, output, random, scratch, secret } from './params.mjs';

/** ML-KEM without its table entries, for the modules that build on it. */
export const MLKEM_SOURCES = [
  ...['keccak', 'keccak_lanes', 'keccak_jobs'].map((name) => `sym/${name}.c`),
  ...['mlkem', 'algebra', 'ntt', 'pack', 'sample', 'tables'].map((name) => `mlkem/${name}.c`),
];

// As in mlkem/mlkem.h.
const PUBLIC_KEY = '384 * k + 32';
const CIPHERTEXT = '(k - 4 ? 320 * k + 128 : 1568)';
const PUBLIC_STATE = '384 * k + 64 + 512 * k * (k + 1)';
const PRIVATE_STATE = '64 + 512 * k';

const k = number('k', 2, 4);
const newKeyPair = [
  output('publicState', PUBLIC_STATE),
  output('privateState', PRIVATE_STATE, secret),
];
const keyPair = [input('publicState', PUBLIC_STATE), input('privateState', PRIVATE_STATE, secret)];
const sharedSecret = output('sharedSecret', 32, secret);
const encapsulation = [output('ciphertext', CIPHERTEXT), sharedSecret];

/** @type {import('./params.mjs').Module} */
export default {
  sources: [...MLKEM_SOURCES, 'mlkem/api.c'],
  stack: 17408,
  operations: {
    mlkemGenerate: { params: [k, ...newKeyPair, random('seed', 64)] },
    mlkemImportPublic: {
      params: [k, output('publicState', PUBLIC_STATE), input('publicKey', PUBLIC_KEY)],
    },
    mlkemImportExpanded: {
      params: [
        k,
        ...newKeyPair,
        input('sBytes', '384 * k', secret),
        input('keyAndHash', '384 * k + 64'),
        input('z', 32, secret),
      ],
    },
    mlkemExportExpanded: { params: [k, output('expanded', '768 * k + 96', secret), ...keyPair] },
    mlkemEncapsulate: {
      params: [k, ...encapsulation, input('publicState', PUBLIC_STATE), random('m', 32)],
    },
    mlkemEncapsulateTo: {
      params: [
        k,
        ...encapsulation,
        input('publicKey', PUBLIC_KEY),
        random('m', 32),
        scratch('publicState', PUBLIC_STATE),
      ],
    },
    mlkemDecapsulate: { params: [k, sharedSecret, ...keyPair, input('ciphertext', CIPHERTEXT)] },
  },
};
