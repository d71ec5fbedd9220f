import { RingkexError } from '../errors.js';

/** One array for each length, since some polyfills overwrite a view's whole buffer. Zero between calls. */
const arrays: Uint8Array<ArrayBuffer>[] = [];

/** Writes fresh secure bytes into `target`, and leaves no other copy. */
export function fillRandom(target: Uint8Array, at: number, length: number): void {
  const bytes = (arrays[length] ??= new Uint8Array(length));
  try {
    // A stand-in that returns new bytes and leaves ours at zero would give everyone the same key.
    const filled = globalThis.crypto.getRandomValues(bytes);
    if (filled && filled !== bytes) throw new Error('getRandomValues must fill its argument');
    target.set(bytes, at);
  } catch (cause) {
    throw new RingkexError(
      'UNAVAILABLE',
      'no secure randomness here: provide globalThis.crypto.getRandomValues (in React Native, import react-native-get-random-values first)',
      { cause },
    );
  } finally {
    bytes.fill(0);
  }
}
