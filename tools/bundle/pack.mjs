/**
 * Embeds bytes in ASCII. Base64 cuts across bytes, which hides their repeats from gzip and brotli
 * and makes a download about a quarter larger. Here each byte has a code of its own.
 *
 * With v = (byte + 4) mod 256, it is the character 39 + v mod 88: alone if v < 88, after '#' if
 * v < 176, and otherwise after '%'. Adding 4 gives a short code to 0xfd, which starts every SIMD
 * instruction. ts/backend/unpack.ts is the inverse.
 * @type {(bytes: Uint8Array) => string}
 */
export function pack(bytes) {
  return Array.from(bytes, (byte) => {
    const v = (byte + 4) % 256;
    return ['', '#', '%'][Math.floor(v / 88)] + String.fromCharCode(39 + (v % 88));
  }).join('');
}
