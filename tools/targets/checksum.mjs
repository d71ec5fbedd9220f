/**
 * Pads to whole 32-bit words and appends one that makes them sum to -1, which the loader checks.
 * @type {(file: Uint8Array) => Uint8Array}
 */
export function withChecksum(file) {
  const words = new Int32Array(Math.ceil(file.length / 4) + 1);
  const bytes = new Uint8Array(words.buffer);
  bytes.set(file);
  words[words.length - 1] = ~words.reduce((sum, word) => (sum + word) | 0);
  return bytes;
}
