import { input, output, random, secret } from './params.mjs';

const MESSAGE_A = 1824;
const MESSAGE_B = 2048;
const NEWHOPE_PRIVATE_STATE = 2048;

const NTTRU_POLY = 1248;
/** The seed, then the transform of f. */
const NTTRU_PRIVATE_STATE = 32 + NTTRU_POLY;

const sharedSecret = output('sharedSecret', 32, secret);

/** @type {import('./params.mjs').Module} */
export default {
  sources: [
    'research/nttru/aes256.c',
    'research/newhope/chacha20.c',
    ...['keccak', 'sha2'].map((name) => `sym/${name}.c`),
    ...['kred1024', 'newhope', 'ring', 'sample'].map((name) => `research/newhope/${name}.c`),
    ...['nttru', 'ring'].map((name) => `research/nttru/${name}.c`),
  ],
  stack: 16384,
  operations: {
    newhopeGenerate: {
      params: [
        output('publicKey', MESSAGE_A),
        output('privateState', NEWHOPE_PRIVATE_STATE, secret),
        random('coins', 64),
      ],
    },
    newhopeEncapsulate: {
      params: [
        output('ciphertext', MESSAGE_B),
        sharedSecret,
        input('publicKey', MESSAGE_A),
        random('noiseSeed', 32),
      ],
    },
    newhopeDecapsulate: {
      params: [
        sharedSecret,
        input('privateState', NEWHOPE_PRIVATE_STATE, secret),
        input('ciphertext', MESSAGE_B),
      ],
    },
    /** Status 1: this seed's f is not invertible. */
    nttruGenerate: {
      params: [
        output('publicKey', NTTRU_POLY),
        output('privateState', NTTRU_PRIVATE_STATE, secret),
        random('seed', 32),
      ],
    },
    nttruEncapsulate: {
      params: [
        output('ciphertext', NTTRU_POLY),
        sharedSecret,
        input('publicKey', NTTRU_POLY),
        random('seed', 32),
      ],
    },
    /** Status 1: the ciphertext is rejected. */
    nttruDecapsulate: {
      params: [
        sharedSecret,
        input('publicKey', NTTRU_POLY),
        input('privateState', NTTRU_PRIVATE_STATE, secret),
        input('ciphertext', NTTRU_POLY),
      ],
    },
  },
};
