import { MLKEM_SOURCES } from './mlkem.mjs';
import { input, output, random, scratch, secret } from './params.mjs';

// As in hybrid/xwing.c.
const PUBLIC_KEY = 1216;
const CIPHERTEXT = 1120;
const PUBLIC_STATE = 7392;
const PRIVATE_STATE = 1664;

const sharedSecret = output('sharedSecret', 32, secret);
const encapsulation = [output('ciphertext', CIPHERTEXT), sharedSecret];

/** @type {import('./params.mjs').Module} */
export default {
  sources: [...MLKEM_SOURCES, 'x25519/x25519.c', 'x25519/divide.c', 'hybrid/xwing.c'],
  stack: 18432,
  operations: {
    xwingGenerate: {
      params: [
        output('publicState', PUBLIC_STATE),
        output('privateState', PRIVATE_STATE, secret),
        random('seed', 32),
      ],
    },
    xwingImportPublic: {
      params: [output('publicState', PUBLIC_STATE), input('publicKey', PUBLIC_KEY)],
    },
    xwingEncapsulate: {
      params: [...encapsulation, input('publicState', PUBLIC_STATE), random('randomness', 64)],
    },
    xwingEncapsulateTo: {
      params: [
        ...encapsulation,
        input('publicKey', PUBLIC_KEY),
        random('randomness', 64),
        scratch('publicState', PUBLIC_STATE),
      ],
    },
    xwingDecapsulate: {
      params: [
        sharedSecret,
        input('publicState', PUBLIC_STATE),
        input('privateState', PRIVATE_STATE, secret),
        input('ciphertext', CIPHERTEXT),
      ],
    },
  },
};
