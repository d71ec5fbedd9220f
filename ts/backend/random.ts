import { RingkexError } from '../check/errors.js';

/** One array for each length, since some polyfills overwrite a view's whole buffer. Zero between calls. */
const arrays: Uint8Array<ArrayBuffer>[] = [];

/**
 * Whether bytes are constant, or were left zero in good part. No branch depends on any one of them.
 * Random bytes fail with a chance below C(length - 1, limit) / 256^limit, which is under 2^-66.
 */
function looksUnfilled(bytes: Uint8Array): boolean {
  const limit = 10 + bytes.length / 16;
  let repeats = 0;
  for (let i = 1; i < bytes.length; i++) repeats += ((bytes[i]! ^ bytes[i - 1]!) - 1) >>> 31;
  return repeats >= limit;
}

/** Writes fresh secure bytes into `target`, and leaves no other copy. */
export function fillRandom(target: Uint8Array, at: number, length: number): void {
  const bytes = (arrays[length] ??= new Uint8Array(length));
  try {
    // A stand-in that leaves our bytes at zero would give everyone the same key.
    const filled = globalThis.crypto.getRandomValues(bytes);
    if ((filled && filled !== bytes) || looksUnfilled(bytes)) {
      throw new Error('getRandomValues must fill its argument');
    }
    target.set(bytes, at);
  } catch (cause) {
    // An asynchronous stand-in may yet write to this array, and pass the next call's check.
    delete arrays[length];
    throw new RingkexError(
      'UNAVAILABLE',
      'no secure randomness here: provide globalThis.crypto.getRandomValues (in React Native, import react-native-get-random-values first)',
      { cause },
    );
  } finally {
    bytes.fill(0);
  }
}
