/** Decodes a module embedded by scripts/lib/pack.mjs, which explains the format. */
export function unpack(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    bytes[length++] = code < 63 ? (code << 6) + text.charCodeAt(++i) - 63 : code - 63;
  }
  return bytes.subarray(0, length);
}
