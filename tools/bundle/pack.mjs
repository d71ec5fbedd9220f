/** WASM's local.get, local.set and local.tee, each of which is followed by a local's number. */
const LOCAL_OPCODES = [0x20, 0x21, 0x22];

/**
 * With v = (byte + 4) mod 256, a byte is the character 39 + v mod 88: alone if v < 88, after '#' if
 * v < 176, and otherwise after '%'. Adding 4 gives a short code to 0xfd, which starts every SIMD
 * instruction.
 * @type {(byte: number) => string}
 */
function codeOf(byte) {
  const v = (byte + 4) % 256;
  return ['', '#', '%'][Math.floor(v / 88)] + String.fromCharCode(39 + (v % 88));
}

/**
 * Embeds a module in ASCII, in a form that compresses well. It parses nothing, so any bytes come
 * back. ts/backend/unpack.ts is the inverse.
 *
 *   - Each byte has a code of its own. Base64 cuts across bytes, which hides their repeats from gzip
 *     and brotli and makes a download about a quarter larger.
 *   - The byte after each of LOCAL_OPCODES moves to the end of the text, behind a '!'. Code that
 *     differs only in its locals then repeats, which saves about a tenth of the compressed code.
 *   - '&' stands for the last two bytes again. Tables of 16-bit lanes have many such repeats, and
 *     gzip sees none of under three bytes.
 * @type {(bytes: Uint8Array) => string}
 */
export function pack(bytes) {
  let [main, locals] = ['', ''];
  for (let at = 0; at < bytes.length;) {
    const [byte = 0, next] = bytes.subarray(at, at + 2);
    if (next !== undefined && LOCAL_OPCODES.includes(byte)) {
      main += codeOf(byte);
      locals += codeOf(next);
      at += 2;
    } else if (byte === bytes[at - 2] && next === bytes[at - 1]) {
      main += '&';
      at += 2;
    } else {
      main += codeOf(byte);
      at++;
    }
  }
  return `${main}!${locals}`;
}
