import { RingkexError } from '../errors.js';

/** Fresh secure bytes, in an array of their own: some polyfills overwrite a view's whole buffer. */
export function randomBytes(length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  try {
    globalThis.crypto.getRandomValues(bytes);
  } catch (cause) {
    throw new RingkexError(
      'UNAVAILABLE',
      'no secure randomness here: provide globalThis.crypto.getRandomValues (in React Native, import react-native-get-random-values first)',
      { cause },
    );
  }
  return bytes;
}
