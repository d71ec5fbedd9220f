/** The ciphers in BigInts, over node:crypto's key streams, from any point in a message. */
import { createCipheriv } from 'node:crypto';
import { toHex } from '../../support/data.mjs';

export const P = 2n ** 130n - 5n;

const bigEndian = (bytes) => BigInt(`0x${toHex(bytes)}`);
export const littleEndian = (bytes) => bigEndian(Buffer.from(bytes).reverse());
export const toLittleEndian = (x, length) =>
  Buffer.from({ length }).map((_, i) => Number((x >> BigInt(8 * i)) & 255n));
const toBigEndian = (x, length) => toLittleEndian(x, length).reverse();
const xor = (a, b) => Buffer.from(a).map((byte, i) => byte ^ b[i]);

const blocksOf = (bytes) =>
  Array.from({ length: Math.ceil(bytes.length / 16) }, (_, i) =>
    Buffer.concat([bytes.subarray(16 * i, 16 * i + 16)], 16),
  );

export const clamped = (key) =>
  littleEndian(key.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;

/** `start` is the sum before these bytes, which are padded to whole blocks. */
export function poly1305(key, bytes, start = 0n) {
  const r = clamped(key);
  const step = (h, block) => ((h + littleEndian(block) + 2n ** 128n) * r) % P;
  const sum = blocksOf(bytes).reduce(step, start % P);
  return { sum, tag: toLittleEndian(sum + littleEndian(key.subarray(16)), 16) };
}

/** Algorithm 1 of NIST SP 800-38D. */
function gcmProduct(x, y) {
  let product = 0n;
  for (let bit = 127n; bit >= 0n; bit--) {
    if ((x >> bit) & 1n) product ^= y;
    y = (y >> 1n) ^ (y & 1n ? 0xe1n << 120n : 0n);
  }
  return product;
}

function gcm({ key, nonce, text }, associatedBefore, textBefore) {
  const encrypt = (block) => createCipheriv(`aes-${8 * key.length}-ecb`, key, null).update(block);
  const streamAt = (counter) => encrypt(Buffer.concat([nonce, toBigEndian(counter, 4)]));
  const stream = blocksOf(text).map((_, i) => streamAt(textBefore / 16n + BigInt(i + 2)));
  const ciphertext = xor(text, Buffer.concat(stream));
  const lengths = [associatedBefore, textBefore + BigInt(text.length)];
  const h = bigEndian(encrypt(Buffer.alloc(16)));
  const sum = [...blocksOf(ciphertext), Buffer.concat(lengths.map((n) => toBigEndian(8n * n, 8)))]
    .map(bigEndian)
    .reduce((x, block) => gcmProduct(x ^ block, h), 0n);
  return Buffer.concat([ciphertext, xor(toBigEndian(sum, 16), streamAt(1n))]);
}

function chacha20Poly1305({ key, nonce, text }, associatedBefore, textBefore) {
  const encrypt = (counter, bytes) =>
    createCipheriv('chacha20', key, Buffer.concat([toLittleEndian(counter, 4), nonce])).update(
      bytes,
    );
  const ciphertext = encrypt(textBefore / 64n + 1n, text);
  const lengths = [associatedBefore, textBefore + BigInt(text.length)];
  const all = Buffer.concat([...blocksOf(ciphertext), ...lengths.map((n) => toLittleEndian(n, 8))]);
  return Buffer.concat([ciphertext, poly1305(encrypt(0n, Buffer.alloc(32)), all).tag]);
}

/** The last of a ciphertext, and its tag, if the bytes before had left the running sum at zero. */
export const sealFrom = (message, associatedBefore, textBefore) =>
  (message.cipher.endsWith('gcm') ? gcm : chacha20Poly1305)(message, associatedBefore, textBefore);
