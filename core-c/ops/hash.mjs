import { enumeration } from './facts.mjs';
import { input, number, output, secret } from './params.mjs';

const hashFunction = enumeration('HASH', ['SHA3_256', 'SHA3_512', 'SHAKE128', 'SHAKE256']);

/** @type {import('./params.mjs').Module} */
export default {
  sources: ['sym/keccak.c', 'sym/hash.c'],
  stack: 4096,
  facts: { hashFunction },
  operations: {
    hash: {
      params: [
        number('which', 0, hashFunction.names.length - 1),
        output('digest', undefined, secret),
        input('message', undefined, secret),
      ],
    },
  },
};
