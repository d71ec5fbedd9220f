/**
 * The BFV homomorphic scheme, as a TEACHING EXAMPLE of RNS rings. Do not protect data with it: it
 * tracks no noise, wipes nothing, and has had no review.
 *
 * A message is n slots modulo t, in two rows. A ciphertext is a pair with c0 + c1*s = (Q/t)*m plus
 * noise, modulo Q. Its level is the number of primes in Q. The last prime is used only by `rotate`.
 *
 * @typedef {import('ringkex/poly').RnsRing} RnsRing
 * @typedef {import('ringkex/poly').Prepared} Prepared
 * @typedef {{ level: number, parts: BigUint64Array[] }} Ciphertext
 */
import { randomFillSync } from 'node:crypto';
import { createRing, createRnsRing, findNttPrimes } from 'ringkex/poly';

export const n = 8192;
export const t = 65537;
const modulo = 'x^n+1';
const primes = findNttPrimes({ bits: 54, n, count: 4 });
const TOP = primes.length - 1;
/** Substituting x^3 moves each row along by one slot. */
const ROTATION = 3;

/** @type {<T>(list: T[], index: number) => T} */
function at(list, index) {
  if (list[index] === undefined) throw new RangeError('the ciphertext has no such level or part');
  return list[index];
}

/** 1/x modulo a ring's Q. @type {(ring: RnsRing, x: bigint) => bigint} */
const inverseIn = (ring, x) => at(ring.toBigInts(ring.inverse(ring.fromCoefficients([x]))), 0);

const plain = createRing({ n, q: t, modulo });
const levels = primes.map((prime, i) => {
  const ring = createRnsRing({ n, moduli: primes.slice(0, i + 1), modulo });
  const Q = ring.moduli.reduce((all, q) => all * q);
  return {
    ring,
    Q,
    last: createRing({ n, q: prime, modulo }),
    overNextPrime: i < TOP ? inverseIn(ring, at(primes, i + 1)) : 0n,
    overQ: plain.inverse([Q])[0] ?? 0,
  };
});
/** @type {(level: number) => (typeof levels)[number]} */
const levelOf = (level) => at(levels, level - 1);
const [top, keyRing] = [levelOf(TOP).ring, levelOf(TOP + 1).ring];

/** An element's residues modulo prime i. @type {(a: BigUint64Array, i: number) => BigUint64Array} */
const residues = (a, i) => a.subarray(i * n, (i + 1) * n);

/** Coefficients of -1, 0 and 1. */
function ternary() {
  const words = randomFillSync(new Int32Array(n));
  for (let i = 0; i < n; i++) words[i] = ((((words[i] ?? 0) >>> 3) * 3) >> 29) - 1;
  return words;
}

/** The ones in a word: add neighbouring bits, then pairs, then nibbles and bytes. @type {(x: number) => number} */
function ones(x) {
  x -= (x >> 1) & 0x55555555;
  x = (x & 0x33333333) + ((x >> 2) & 0x33333333);
  return Math.imul((x + (x >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/** The difference of two sums of 21 coins, whose deviation is the usual 3.2. @type {(ring: RnsRing) => BigUint64Array} */
function noise(ring) {
  const [coins, errors] = [randomFillSync(new Int32Array(2 * n)), new Int8Array(n)];
  for (let i = 0; i < n; i++)
    errors[i] = ones((coins[i] ?? 0) >>> 11) - ones((coins[n + i] ?? 0) >>> 11);
  return ring.fromCoefficients(errors);
}

/** A pair with c0 + c1*s = message + noise. @type {(ring: RnsRing, s: Int32Array, message: BigUint64Array) => Prepared[]} */
function hide(ring, s, message) {
  const a = randomFillSync(new BigUint64Array(message.length));
  const mask = ring.multiply(a, ring.fromCoefficients(s));
  return [ring.subtract(ring.add(message, noise(ring)), mask), a].map(ring.prepare);
}

export function generateKeys() {
  const s = ternary();
  const rotated = keyRing.automorphism(keyRing.fromCoefficients(s), ROTATION);
  keyRing.scale(rotated, at(primes, TOP), rotated);
  // Pair i hides the rotated secret, times the last prime, modulo prime i alone.
  const pairs = top.moduli.map((_, i) => {
    const message = keyRing.fromCoefficients([]);
    residues(message, i).set(residues(rotated, i));
    return hide(keyRing, s, message);
  });
  return {
    secretKey: levels.slice(0, TOP).map(({ ring }) => ring.prepare(ring.fromCoefficients(s))),
    publicKey: hide(top, s, top.fromCoefficients([])),
    rotationKey: [0, 1].map((part) => pairs.map((pair) => at(pair, part))),
  };
}

/** Slot j of the first row is the value at root^(3^j), and of the second at root^-(3^j). */
const places = new Uint32Array(n);
for (let j = 0, power = 1; j < n / 2; j++, power = (power * ROTATION) % (2 * n)) {
  places[j] = (power - 1) / 2;
  places[n / 2 + j] = n - 1 - (power - 1) / 2;
}

/** @type {(slots: ArrayLike<number>) => Uint32Array} */
export function encode(slots) {
  const values = new Int32Array(n);
  places.forEach((place, j) => (values[place] = slots[j] ?? 0));
  return plain.intt(values);
}

/** @type {(message: Uint32Array) => Uint32Array} */
export function decode(message) {
  const values = plain.ntt(message);
  return places.map((place) => values[place] ?? 0);
}

/** @type {(publicKey: Prepared[], message: Uint32Array) => Ciphertext} */
export function encrypt(publicKey, message) {
  const u = top.prepare(top.fromCoefficients(ternary()));
  const parts = publicKey.map((part) => {
    const product = top.multiply(part, u);
    return top.add(product, noise(top), product);
  });
  const scaled = top.fromCoefficients(message);
  top.scale(scaled, levelOf(TOP).Q / BigInt(t), scaled);
  top.add(at(parts, 0), scaled, at(parts, 0));
  return { level: TOP, parts };
}

/** Multiplies slot by slot. @type {(ciphertext: Ciphertext, message: Uint32Array) => Ciphertext} */
export function multiplyPlain({ level, parts }, message) {
  const { ring } = levelOf(level);
  const factor = ring.prepare(ring.fromCoefficients(plain.center(message)));
  return { level, parts: parts.map((part) => ring.multiply(part, factor)) };
}

/** Divides by the last prime, and rounds: less its centred remainder, `a` divides exactly. @type {(a: BigUint64Array, level: number) => BigUint64Array} */
function dropPrime(a, level) {
  const { ring, overNextPrime } = levelOf(level - 1);
  const result = levelOf(level).last.convert(residues(a, level - 1), ring);
  ring.subtract(a.subarray(0, result.length), result, result);
  return ring.scale(result, overNextPrime, result);
}

/** @type {(ciphertext: Ciphertext) => Ciphertext} */
export const switchModulus = ({ level, parts }) => ({
  level: level - 1,
  parts: parts.map((part) => dropPrime(part, level)),
});

/** Moves each row one slot to the left, at the top level. @type {(rotationKey: Prepared[][], ciphertext: Ciphertext) => Ciphertext} */
export function rotate(rotationKey, ciphertext) {
  const moved = ciphertext.parts.map((part) => top.automorphism(part, ROTATION));
  // That pair is under the rotated secret. Its second part's residues are small enough to multiply
  // the key by, which brings it back under s.
  const digits = top.moduli.map((_, i) =>
    keyRing.prepare(levelOf(i + 1).last.convert(residues(at(moved, 1), i), keyRing)),
  );
  const parts = rotationKey.map((column) => dropPrime(keyRing.dot(digits, column), TOP + 1));
  top.add(at(parts, 0), at(moved, 0), at(parts, 0));
  return { level: TOP, parts };
}

/** With r the centred t*x modulo Q, t*x/Q rounds to (t*x - r)/Q, which is -r/Q modulo t. @type {(secretKey: Prepared[], ciphertext: Ciphertext) => Uint32Array} */
export function decrypt(secretKey, { level, parts }) {
  const { ring, overQ } = levelOf(level);
  const x = ring.multiply(at(parts, 1), at(secretKey, level - 1));
  ring.scale(ring.add(x, at(parts, 0), x), t, x);
  return plain.scale(ring.convert(x, plain), -overQ);
}
