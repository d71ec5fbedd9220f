/**
 * Embeds bytes in ASCII. Base64 cuts across bytes, which hides their repeats from gzip and brotli,
 * and hex doubles the text that an engine must scan. Here each byte has a code of its own.
 *
 * With v = (byte + 4) mod 256, that is the character 39 + v mod 88: alone if v < 88, after '#' if
 * v < 176, and otherwise after '%'. Adding 4 gives a short code to 0xfd, which starts every SIMD
 * instruction. ts/backend/decode.ts is the inverse.
 * @type {(bytes: Uint8Array) => string}
 */
export function encode(bytes) {
  return Array.from(bytes, (byte) => {
    const v = (byte + 4) % 256;
    return ['', '#', '%'][Math.floor(v / 88)] + String.fromCharCode(39 + (v % 88));
  }).join('');
}
