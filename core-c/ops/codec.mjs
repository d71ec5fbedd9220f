import { enumeration } from './facts.mjs';
import { input, number, output, secret } from './params.mjs';

const MAX_SIZE = 2 ** 20;
const FINGERPRINT_BYTES = 32;

/** The standard alphabet ends in + and /, and the one for URLs in - and _. */
const base64Alphabet = enumeration('BASE64', ['STANDARD', 'URL_SAFE']);

const alphabet = number('alphabet', 0, base64Alphabet.names.length - 1);
const size = number('size', 0, MAX_SIZE);
const groups = number('groups', 0, MAX_SIZE / 4);

/** @type {import('./params.mjs').Module} */
export default {
  sources: ['codec/codec.c', 'codec/fingerprint.c', 'sym/sha2.c', 'sym/sha256.c'],
  stack: 1024,
  facts: { base64Alphabet, FINGERPRINT_BYTES },
  operations: {
    /** Whole groups only: the caller pads. */
    base64Encode: {
      params: [
        alphabet,
        groups,
        output('text', '4*groups', secret),
        input('bytes', '3*groups', secret),
      ],
    },
    /** A character outside the alphabet counts as zero: `base64Mask` finds those beforehand. */
    base64Decode: {
      params: [
        alphabet,
        groups,
        output('bytes', '3*groups', secret),
        input('text', '4*groups', secret),
      ],
    },
    /** The text with every character of the alphabet turned into 'A'. */
    base64Mask: {
      params: [alphabet, size, output('layout', 'size', secret), input('text', 'size', secret)],
    },
    /** SHA-256. */
    fingerprint: {
      params: [output('digest', FINGERPRINT_BYTES, secret), input('text', undefined, secret)],
    },
    /** Status 1 if the strings differ. */
    compareBytes: { params: [size, input('a', 'size', secret), input('b', 'size', secret)] },
  },
};
