import { input, number, output, secret } from './params.mjs';

/** @type {import('./params.mjs').Module} */
export default {
  sources: ['sym/keccak.c', 'sym/hash.c'],
  stack: 4096,
  operations: {
    /** `which`: 0 SHA3-256, 1 SHA3-512, 2 SHAKE128, 3 SHAKE256. */
    hash: {
      params: [
        number('which', 0, 3),
        output('digest', undefined, secret),
        input('message', undefined, secret),
      ],
    },
  },
};
