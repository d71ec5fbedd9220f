/** NTTRU straight from its definition: slow, and sharing nothing with the core. */
import { createCipheriv, createHash } from 'node:crypto';
import { fromFields, list, mod, powers, toFields } from './model.mjs';

export const N = 768;
export const Q = 7681;
const ZETA = powers(20, N, Q);
const TERNARY = [0, 1, 0, 1, 0, -1, -1, -1, -1, -1, 1, 0, 1, 0, 1, 0];

let exponents = [128, 640];
while (exponents.length < 256) exponents = exponents.flatMap((e) => [e / 2, e / 2 + 384]);

export const stream = (key, length) =>
  new Uint8Array(
    createCipheriv('aes-256-ctr', key, new Uint8Array(16)).update(new Uint8Array(length)),
  );

export const short = (bytes) => toFields(bytes, 4).map((x) => TERNARY[x]);

export function ntt(p) {
  return list(N, (at) => {
    const e = exponents[Math.floor(at / 3)];
    let sum = 0;
    for (let t = 0; t < 256; t++) sum += p[3 * t + (at % 3)] * ZETA[(e * t) % N];
    return mod(sum, Q);
  });
}

export function multiply(a, b) {
  return list(N, (at) => {
    const [j, base, z] = [at % 3, at - (at % 3), ZETA[exponents[Math.floor(at / 3)]]];
    const terms = list(3, (k) => a[base + k] * b[base + ((j - k + 3) % 3)] * (k > j ? z : 1));
    return (terms[0] + terms[1] + terms[2]) % Q;
  });
}

/** Which transform value stands at this position of the rows of sixteen. */
export const valueAt = (at) => at - (at % 96) + 6 * (at % 16) + ((at % 96) >> 4);

/** Packs `rows` rows of sixteen fields at a time, each lane into its own 16-bit words. */
function packLanes(fields, width, rows) {
  const words = list(N / 16 / rows, (block) => {
    const lane = (l) => list(rows, (k) => fields[16 * (rows * block + k) + l]);
    const lanes = list(16, (l) => toFields(fromFields(lane(l), width), 16));
    return lanes[0].flatMap((_, w) => lanes.map((column) => column[w]));
  });
  return fromFields(words.flat(), 16);
}

export const pack = (y) =>
  packLanes(
    list(N, (at) => y[valueAt(at)]),
    13,
    16,
  );

export const packMessage = (m) =>
  packLanes(
    m.map((c) => c + 1),
    2,
    8,
  );

export function unpack(bytes) {
  const words = toFields(bytes, 16);
  const y = [];
  for (let column = 0; column < 48; column++) {
    const [block, l] = [column >> 4, column % 16];
    const lane = fromFields(
      list(13, (w) => words[208 * block + 16 * w + l]),
      16,
    );
    toFields(lane, 13).forEach((value, k) => (y[valueAt(256 * block + 16 * k + l)] = value));
  }
  return y;
}

/** f and g, from the 768 bytes that they are sampled from. */
export const secrets = (bytes) => [
  short(bytes.subarray(0, 384)).map((c, i) => 3 * c + Number(i === 0)),
  short(bytes.subarray(384)).map((c) => 3 * c),
];

/** Bytes that sample an f = 1 + 3(X^3a + X^3b + X^3c) whose one zero residue is this one. */
export function singularAt(residue) {
  const power = (e, t) => ZETA[(e * t) % N];
  const e = exponents[residue];
  const logarithms = new Map(list(256, (t) => [mod(-3 * power(e, t), Q), t]));
  for (let a = 0; a < 256; a++) {
    for (let b = 0; b < a; b++) {
      const c = logarithms.get((1 + 3 * (power(e, a) + power(e, b))) % Q);
      if (c === undefined || c >= b) continue;
      const isRoot = (x) => (1 + 3 * (power(x, a) + power(x, b) + power(x, c))) % Q === 0;
      if (exponents.filter(isRoot).length !== 1) continue;
      const bytes = new Uint8Array(384);
      for (const t of [a, b, c]) bytes[(3 * t) >> 1] |= t % 2 ? 0x10 : 0x01;
      return bytes;
    }
  }
  throw new Error(`found no singular f for residue ${residue}`);
}

export function encapsulate(publicKey, seed) {
  const m = short(stream(seed, 384));
  const digest = createHash('sha512').update(packMessage(m)).digest();
  const r = short(stream(digest.subarray(32), 384));
  const mHat = ntt(m);
  const c = multiply(ntt(r), unpack(publicKey)).map((value, i) => (900 * value + mHat[i]) % Q);
  return { ciphertext: pack(c), sharedSecret: new Uint8Array(digest.subarray(0, 32)) };
}
