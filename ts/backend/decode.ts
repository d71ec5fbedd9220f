/** Decodes an embedded WASM module. tools/bundle/encode.mjs explains the text. */
export function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    // '#' (35) adds 88 to the next character, and '%' (37) adds 176. The store reduces modulo 256.
    bytes[length++] = (code < 39 ? 44 * (code - 33) + text.charCodeAt(++i) : code) - 43;
  }
  return bytes.subarray(0, length);
}
