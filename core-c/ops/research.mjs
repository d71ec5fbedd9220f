import { input, output, random, secret } from './params.mjs';

const NTTRU_POLY = 1248;
/** The seed, then the transform of f. */
const NTTRU_PRIVATE_STATE = 32 + NTTRU_POLY;

const sharedSecret = output('sharedSecret', 32, secret);

/** @type {import('./params.mjs').Module} */
export default {
  sources: ['sym/aes256.c', 'sym/sha2.c', 'kem/nttru.c', 'kem/nttru_ring.c'],
  stack: 12288,
  operations: {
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
