/**
 * Decodes a module embedded by tools/bundle/pack.mjs, which explains the format. It runs before any
 * compiler has warmed to it, so it calls no function of its own.
 */
export function unpack(text: string): Uint8Array<ArrayBuffer> {
  const end = text.indexOf('!');
  // No character of the first part gives more than two bytes.
  const bytes = new Uint8Array(2 * end);
  let length = 0;
  for (let i = 0, local = end + 1; i < end; i++) {
    let code = text.charCodeAt(i);
    if (code === 38) {
      // '&'
      bytes[length] = bytes[length - 2]!;
      bytes[length + 1] = bytes[length - 1]!;
      length += 2;
      continue;
    }
    // '#' (35) adds 88 to the next character and '%' (37) adds 176. The store reduces mod 256.
    bytes[length++] = (code < 39 ? 44 * (code - 33) + text.charCodeAt(++i) : code) - 39 - 4;
    if (code >= 0x20 + 39 + 4 && code <= 0x22 + 39 + 4 && local < text.length) {
      code = text.charCodeAt(local++);
      bytes[length++] = (code < 39 ? 44 * (code - 33) + text.charCodeAt(local++) : code) - 39 - 4;
    }
  }
  return bytes.subarray(0, length);
}
