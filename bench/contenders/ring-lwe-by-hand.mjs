/**
 * examples/rings/ring-lwe.mjs as it had to be written when rings could only do arithmetic: with
 * SHAKE from node:crypto, and its own loops. Its keys and ciphertexts have the example's format.
 */
import { createHash } from 'node:crypto';

const [n, q] = [1024, 12289];
const [x, y] = [1, 2].map(() => new Uint32Array(n));
const [secret, error] = [1, 2].map(() => new Int32Array(n));

const shake = (name, seed, nonce, outputLength) =>
  createHash(name, { outputLength }).update(seed).update(Uint8Array.of(nonce)).digest();

/** Three candidates in four are kept, so 1,600 are more than ten deviations too many. */
function expand(seed, a) {
  const bytes = shake('shake128', seed, 0, 3200);
  for (let at = 0, kept = 0; kept < n; at += 2) {
    const candidate = (bytes[at] | (bytes[at + 1] << 8)) & 0x3fff;
    a[kept] = candidate;
    kept += (candidate - q) >>> 31;
  }
  return a;
}

function small(seed, nonce, a) {
  const bytes = shake('shake256', seed, nonce, 2 * n);
  for (let i = 0; i < n; i++) {
    let sums = bytes[2 * i] | (bytes[2 * i + 1] << 8);
    sums -= (sums >> 1) & 0x5555;
    sums = (sums & 0x3333) + ((sums >> 2) & 0x3333);
    sums += sums >> 4;
    a[i] = (sums & 15) - ((sums >> 8) & 15);
  }
  return a;
}

/** Four coefficients of 14 bits fill seven bytes. */
function pack(a) {
  const bytes = new Uint8Array((14 * n) / 8);
  for (let i = 0, at = 0; i < n; i += 4, at += 7) {
    bytes[at] = a[i];
    bytes[at + 1] = (a[i] >> 8) | (a[i + 1] << 6);
    bytes[at + 2] = a[i + 1] >> 2;
    bytes[at + 3] = (a[i + 1] >> 10) | (a[i + 2] << 4);
    bytes[at + 4] = a[i + 2] >> 4;
    bytes[at + 5] = (a[i + 2] >> 12) | (a[i + 3] << 2);
    bytes[at + 6] = a[i + 3] >> 6;
  }
  return bytes;
}

function unpack(bytes, a) {
  let above = 0;
  for (let i = 0, at = 0; i < n; i += 4, at += 7) {
    a[i] = bytes[at] | ((bytes[at + 1] & 63) << 8);
    a[i + 1] = (bytes[at + 1] >> 6) | (bytes[at + 2] << 2) | ((bytes[at + 3] & 15) << 10);
    a[i + 2] = (bytes[at + 3] >> 4) | (bytes[at + 4] << 4) | ((bytes[at + 5] & 3) << 12);
    a[i + 3] = (bytes[at + 5] >> 2) | (bytes[at + 6] << 6);
    above |= (q - 1 - a[i]) | (q - 1 - a[i + 1]) | (q - 1 - a[i + 2]) | (q - 1 - a[i + 3]);
  }
  if (above < 0) throw new RangeError('a coefficient is out of range');
  return a;
}

/** round(16c / q) modulo 16, with no division. 349497 is 2^32 / q, rounded up. */
const compress = (c) => (Math.imul(c, 349497) + 2 ** 27) >>> 28;

export function ringLweByHand({ createRing }) {
  const ring = createRing({ n, q, modulo: 'x^n+1' });
  const multiplyAdd = (a, s, e) => ring.add(ring.multiply(a, s, a), e, a);

  return {
    generateKeys(publicSeed, secretSeed) {
      const s = small(secretSeed, 0, secret);
      const b = multiplyAdd(expand(publicSeed, x), s, small(secretSeed, 1, error));
      return { publicKey: { seed: publicSeed, b: pack(b) }, secretKey: pack(ring.add(s, [], y)) };
    },

    encrypt(publicKey, message, seed) {
      const r = small(seed, 0, secret);
      const u = pack(multiplyAdd(expand(publicKey.seed, x), r, small(seed, 1, error)));
      const e = small(seed, 2, error);
      for (let i = 0; i < n; i++) e[i] += -((message[i >> 3] >> (i & 7)) & 1) & ((q + 1) / 2);
      const [exact, v] = [multiplyAdd(unpack(publicKey.b, x), r, e), new Uint8Array(n / 2)];
      for (let i = 0; i < n / 2; i++)
        v[i] = compress(exact[2 * i]) | (compress(exact[2 * i + 1]) << 4);
      return { u, v };
    },

    decrypt(secretKey, { u, v }) {
      const mask = ring.multiply(unpack(u, x), unpack(secretKey, y), x);
      for (let i = 0; i < n; i++) y[i] = (((v[i >> 1] >> (4 * (i & 1))) & 15) * q + 8) >> 4;
      const [noisy, message] = [ring.subtract(y, mask, y), new Uint8Array(n / 8)];
      for (let i = 0; i < n; i++)
        message[i >> 3] |= (((3072 - noisy[i]) & (noisy[i] - 9217)) >>> 31) << (i & 7);
      return message;
    },
  };
}
