/**
 * CRC-32, as in gzip and zip. WebCrypto cannot hash a stream. This checksum only shows that both
 * ends saw the same bytes: it is the channel that keeps an attacker from changing them.
 */

const TABLE = Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

/** Continues from `before`, the checksum of the earlier bytes. @param {Uint8Array} bytes */
export function crc32(bytes, before = 0) {
  let crc = ~before;
  for (let i = 0; i < bytes.length; i++) {
    crc =
      (crc >>> 8) ^ /** @type {number} */ (TABLE[(crc ^ /** @type {number} */ (bytes[i])) & 255]);
  }
  return ~crc >>> 0;
}
