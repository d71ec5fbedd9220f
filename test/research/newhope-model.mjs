/** NewHope straight from its definition: slow, and sharing nothing with the core. */
import { createCipheriv, createHash } from 'node:crypto';
import { concat, fromFields, list, mod, powers, toFields } from './model.mjs';

export const N = 1024;
export const Q = 12289;
const PSI = powers(7, 2 * N, Q);

export const reverseBits = (i) =>
  parseInt([...i.toString(2).padStart(10, '0')].reverse().join(''), 2);
const sha3 = (bytes) => new Uint8Array(createHash('sha3-256').update(bytes).digest());
const weight = (byte) => byte.toString(2).replaceAll('0', '').length;

function chacha(key, nonce, length) {
  return createCipheriv('chacha20', key, concat(new Uint8Array(8), nonce)).update(
    new Uint8Array(length),
  );
}

export const ntt = (p) =>
  list(N, (j) =>
    mod(
      p.reduce((sum, c, i) => sum + c * PSI[((2 * j + 1) * i) & 2047], 0),
      Q,
    ),
  );

export const intt = (spectrum) =>
  list(N, (i) =>
    mod(12277 * spectrum.reduce((sum, c, j) => sum + c * PSI[(-(2 * j + 1) * i) & 2047], 0), Q),
  );

/** Also says how many SHAKE128 blocks it read. */
export function uniform(seed) {
  const words = toFields(createHash('shake128', { outputLength: 4096 }).update(seed).digest(), 16);
  const kept = [...words.keys()].filter((i) => words[i] < 5 * Q).slice(0, N);
  return { values: kept.map((i) => words[i] % Q), blocks: Math.ceil((kept.at(-1) + 1) / 84) };
}

export function samples(seed, counter) {
  const b = [...chacha(seed, [counter, 0, 0, 0, 0, 0, 0, 0], 4 * N)].map(weight);
  return list(N, (i) => b[4 * i] + b[4 * i + 1] - b[4 * i + 2] - b[4 * i + 3]);
}

export const dither = (seed) => toFields(chacha(seed, [0, 0, 0, 0, 0, 0, 0, 3], 32), 1);

export function helpRec(v, bits) {
  const hints = [];
  for (let i = 0; i < 256; i++) {
    const x = list(4, (j) => 8 * v[i + 256 * j] + 4 * bits[i]);
    const near = x.map((value) => Math.floor((value + Q) / (2 * Q)));
    const far = x.reduce((sum, value, j) => sum + Math.abs(value - 2 * Q * near[j]), 0) >= 2 * Q;
    const w = far ? x.map((value) => Math.floor(value / (2 * Q))) : near;
    for (let j = 0; j < 4; j++) hints[i + 256 * j] = mod(j < 3 ? w[j] - w[3] : far + 2 * w[3], 4);
  }
  return hints;
}

export function rec(v, hints) {
  const distance = (i, j) => {
    const y = 8 * v[i + 256 * j] - Q * ((j < 3 ? 2 * hints[i + 256 * j] : 0) + hints[i + 768]);
    return Math.min(mod(y, 8 * Q), mod(-y, 8 * Q));
  };
  const bit = (i) => Number(list(4, (j) => distance(i, j)).reduce((a, b) => a + b) < 8 * Q);
  return fromFields(list(256, bit), 1);
}

function publicValue(seed, noiseSeed) {
  const [s, e] = [0, 1].map((counter) => {
    const x = samples(noiseSeed, counter);
    return ntt(list(N, (i) => x[reverseBits(i)]));
  });
  const value = uniform(seed).values.map((a, i) => (a * s[i] + e[i]) % Q);
  return { s, packed: fromFields(value, 14) };
}

const sharedValue = (message, s) =>
  intt(toFields(message.subarray(0, 1792), 14).map((y, i) => (y * s[i]) % Q));

export function generate(coins) {
  const seed = sha3(coins.subarray(0, 32));
  const { s, packed } = publicValue(seed, coins.subarray(32));
  return {
    publicKey: concat(packed, seed),
    decapsulate: (message) =>
      sha3(rec(sharedValue(message, s), toFields(message.subarray(1792), 2))),
  };
}

export function encapsulate(message, noiseSeed) {
  const { s, packed } = publicValue(message.subarray(1792), noiseSeed);
  const e = samples(noiseSeed, 2);
  const v = sharedValue(message, s).map((value, i) => mod(value + e[i], Q));
  const hints = helpRec(v, dither(noiseSeed));
  return { ciphertext: concat(packed, fromFields(hints, 2)), sharedSecret: sha3(rec(v, hints)) };
}
