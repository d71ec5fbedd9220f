import { input, number, output, secret } from './params.mjs';

const MAX_SIZE = 2 ** 20;

/** `url`: 0 for the alphabet that ends in + and /, 1 for the one that ends in - and _. */
const url = number('url', 0, 1);
const size = number('size', 0, MAX_SIZE);
const groups = number('groups', 0, MAX_SIZE / 4);

/** @type {import('./params.mjs').Module} */
export default {
  sources: ['codec/codec.c'],
  stack: 512,
  operations: {
    /** Whole groups only: the caller pads. */
    base64Encode: {
      params: [url, groups, output('text', '4*groups', secret), input('bytes', '3*groups', secret)],
    },
    /** A character outside the alphabet counts as zero: `base64Mask` finds those beforehand. */
    base64Decode: {
      params: [url, groups, output('bytes', '3*groups', secret), input('text', '4*groups', secret)],
    },
    /** The text with every character of the alphabet turned into 'A'. */
    base64Mask: {
      params: [url, size, output('layout', 'size', secret), input('text', 'size', secret)],
    },
    /** Status 1 if the strings differ. */
    compareBytes: { params: [size, input('a', 'size', secret), input('b', 'size', secret)] },
    xorBytes: {
      params: [
        size,
        output('result', 'size', secret),
        input('a', 'size', secret),
        input('b', 'size', secret),
      ],
    },
  },
};
