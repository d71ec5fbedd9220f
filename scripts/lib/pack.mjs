/**
 * Embeds bytes in ASCII. Base64 cuts across bytes, which hides their repeats from gzip and brotli.
 * Here each byte has a code of its own: the character 63 + (byte mod 64), after the digit
 * floor(byte / 64) unless that is zero. ts/backend/unpack.ts decodes it.
 * @type {(bytes: Uint8Array) => string}
 */
export function pack(bytes) {
  return Array.from(
    bytes,
    (byte) => (byte >> 6 || '') + String.fromCharCode(63 + (byte & 63)),
  ).join('');
}
