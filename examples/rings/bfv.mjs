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

const plain = createRing({ n, q: t, modulo });
const levels = primes.map((prime, i) => ({
  ring: createRnsRing({ n, moduli: primes.slice(0, i + 1), modulo }),
  last: createRing({ n, q: prime, modulo }),
}));
/** @type {(level: number) => (typeof levels)[number]} */
const levelOf = (level) => at(levels, level - 1);
const [top, keyRing] = [levelOf(TOP).ring, levelOf(TOP + 1).ring];

/** An element's residues modulo prime i. @type {(a: BigUint64Array, i: number) => BigUint64Array} */
const residues = (a, i) => a.subarray(i * n, (i + 1) * n);

/** An element modulo a ring's primes alone, which are its first. @type {(ring: RnsRing, a: BigUint64Array) => BigUint64Array} */
const within = (ring, a) => a.subarray(0, n * ring.moduli.length);

/** The difference of two sums of 21 coins has the usual deviation, 3.2. */
const NOISE = { binomial: 21 };

/** A pair with c0 + c1*s = message + noise. @type {(ring: RnsRing, s: BigUint64Array, message: BigUint64Array) => Prepared[]} */
function hide(ring, s, message) {
  const a = ring.sample('uniform');
  const mask = ring.multiply(a, within(ring, s));
  return [ring.subtract(ring.add(message, ring.sample(NOISE)), mask), a].map(ring.prepare);
}

export function generateKeys() {
  const s = keyRing.sample('ternary');
  const rotated = keyRing.automorphism(s, ROTATION);
  keyRing.scale(rotated, at(primes, TOP), rotated);
  // Pair i hides the rotated secret, times the last prime, modulo prime i alone.
  const pairs = top.moduli.map((_, i) => {
    const message = keyRing.fromCoefficients([]);
    residues(message, i).set(residues(rotated, i));
    return hide(keyRing, s, message);
  });
  return {
    secretKey: levels.slice(0, TOP).map(({ ring }) => ring.prepare(within(ring, s))),
    publicKey: hide(top, s, top.fromCoefficients([])),
    rotationKey: [0, 1].map((part) => pairs.map((pair) => at(pair, part))),
  };
}

/**
 * Slot j is entry `places[j]` of the values that `encode` takes and `decode` gives. In the first row
 * that is the value at root^(3^j), and in the second at root^-(3^j).
 */
export const places = new Uint32Array(n);
for (let j = 0, power = 1; j < n / 2; j++, power = (power * ROTATION) % (2 * n)) {
  places[j] = (power - 1) / 2;
  places[n / 2 + j] = n - 1 - (power - 1) / 2;
}

export const [encode, decode] = [plain.intt, plain.ntt];

/** @type {(publicKey: Prepared[], message: Uint32Array) => Ciphertext} */
export function encrypt(publicKey, message) {
  const spare = top.sample('ternary');
  const u = top.prepare(spare);
  const parts = publicKey.map((part) => {
    const product = top.multiply(part, u);
    return top.add(product, top.sample(NOISE, undefined, spare), product);
  });
  top.add(at(parts, 0), plain.rescale(message, top, spare), at(parts, 0));
  return { level: TOP, parts };
}

/** Multiplies slot by slot. @type {(ciphertext: Ciphertext, message: Uint32Array) => Ciphertext} */
export function multiplyPlain({ level, parts }, message) {
  const { ring } = levelOf(level);
  const factor = ring.prepare(ring.fromCoefficients(plain.center(message)));
  return { level, parts: parts.map((part) => ring.multiply(part, factor)) };
}

/** Divides by the last prime, and rounds. @type {(a: BigUint64Array, level: number) => BigUint64Array} */
const dropPrime = (a, level) => levelOf(level).ring.rescale(a, levelOf(level - 1).ring);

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

/** @type {(secretKey: Prepared[], ciphertext: Ciphertext) => Uint32Array} */
export function decrypt(secretKey, { level, parts }) {
  const { ring } = levelOf(level);
  const x = ring.multiply(at(parts, 1), at(secretKey, level - 1));
  return ring.rescale(ring.add(x, at(parts, 0), x), plain);
}
