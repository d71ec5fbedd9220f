/**
 * Ring-LWE public-key encryption, from seeds to bytes, as a TEACHING EXAMPLE. Do not protect data
 * with it: chosen ciphertexts reveal its key, it wipes nothing, and it has had no review.
 *
 * The public key is a and b = a*s + e. A ciphertext is u = a*r + e1 and v = b*r + e2 + (q/2)*m, so
 * v - u*s is (q/2)*m plus noise. All of s, r and the errors are small.
 *
 * @typedef {{ seed: Uint8Array, b: Uint8Array }} PublicKey
 * @typedef {{ u: Uint8Array, v: Uint8Array }} Ciphertext
 */
import { createRing } from 'ringkex/poly';

const n = 1024;
const modulo = 'x^n+1';
const ring = createRing({ n, q: 12289, modulo });
/** A message has one bit for each coefficient. */
const bits = createRing({ n, q: 2, modulo });
/** The low bits of v matter no more than its noise, so only the top four are sent. */
const coarse = createRing({ n, q: 16, modulo });

export const SEED_BYTES = 32;
export const MESSAGE_BYTES = n / 8;

/** A new array costs as much as a product, so every step writes into one of these. */
const [x, y, spare] = [new Uint32Array(n), new Uint32Array(n), new Uint32Array(n)];

/** The polynomial a of a public seed. @type {(seed: Uint8Array, out: Uint32Array) => Uint32Array} */
const expand = (seed, out) => ring.sample('uniform', { seed, nonce: 0 }, out);

/** @type {(seed: Uint8Array, nonce: number, out: Uint32Array) => Uint32Array} */
const small = (seed, nonce, out) => ring.sample({ binomial: 8 }, { seed, nonce }, out);

/** Overwrites a with a*s + e. @type {(a: Uint32Array, s: Uint32Array, e: Uint32Array) => Uint32Array} */
const multiplyAdd = (a, s, e) => ring.add(ring.multiply(a, s, a), e, a);

/**
 * Takes two independent random seeds. The first is published.
 * @type {(publicSeed: Uint8Array, secretSeed: Uint8Array) => { publicKey: PublicKey, secretKey: Uint8Array }}
 */
export function generateKeys(publicSeed, secretSeed) {
  const s = small(secretSeed, 0, y);
  const b = multiplyAdd(expand(publicSeed, x), s, small(secretSeed, 1, spare));
  return { publicKey: { seed: publicSeed, b: ring.toBytes(b) }, secretKey: ring.toBytes(s) };
}

/**
 * Each message needs a fresh random seed.
 * @type {(publicKey: PublicKey, message: Uint8Array, seed: Uint8Array) => Ciphertext}
 */
export function encrypt(publicKey, message, seed) {
  const r = small(seed, 0, y);
  const u = ring.toBytes(multiplyAdd(expand(publicKey.seed, x), r, small(seed, 1, spare)));
  const v = multiplyAdd(ring.fromBytes(publicKey.b, x), r, small(seed, 2, spare));
  ring.add(v, bits.rescale(bits.fromBytes(message, spare), ring, spare), v);
  return { u, v: coarse.toBytes(ring.rescale(v, coarse, v)) };
}

/** @type {(secretKey: Uint8Array, ciphertext: Ciphertext) => Uint8Array} */
export function decrypt(secretKey, ciphertext) {
  const mask = ring.multiply(ring.fromBytes(ciphertext.u, x), ring.fromBytes(secretKey, y), x);
  const v = coarse.rescale(coarse.fromBytes(ciphertext.v, y), ring, y);
  // Rounding to the nearer of 0 and q/2 removes the noise.
  return bits.toBytes(ring.rescale(ring.subtract(v, mask, v), bits, v));
}
