/**
 * TFHE's external product, and the step of a blind rotation that is built on it, as a TEACHING
 * EXAMPLE. Do not protect data with it: its noise is too small to be secure, it wipes nothing, and
 * it has had no review.
 *
 * A message has n coefficients modulo t. A ciphertext is a pair with b - a*s = (q/t)*m plus noise.
 * A gadget ciphertext hides a small polynomial, in a form by which a ciphertext can be multiplied.
 *
 * @typedef {import('ringkex/poly').Polynomial} Polynomial
 * @typedef {import('ringkex/poly').Prepared} Prepared
 * @typedef {{ a: Uint32Array, b: Uint32Array }} Ciphertext
 * @typedef {{ a: Prepared[], b: Prepared[] }} GadgetCiphertext
 */
import { createRing } from 'ringkex/poly';

export const n = 1024;
export const t = 16;
const ring = createRing({ n, q: 2 ** 32, modulo: 'x^n+1' });
const plain = createRing({ n, q: t, modulo: 'x^n+1' });

/** The top 21 bits of a coefficient, as three digits, and the weight of each. */
const DIGITS = { bits: 7, levels: 3 };
const WEIGHTS = [2 ** 11, 2 ** 18, 2 ** 25];

export const generateKey = () => ring.prepare(ring.sample('ternary'));

/** A pair with b - a*s = value + noise. @type {(s: Prepared, value: Polynomial) => Ciphertext} */
function hide(s, value) {
  const a = ring.sample('uniform');
  const b = ring.add(ring.multiply(a, s), ring.sample({ binomial: 32 }));
  return { a, b: ring.add(b, value, b) };
}

/** @type {(s: Prepared, message: Polynomial) => Ciphertext} */
export const encrypt = (s, message) => hide(s, plain.rescale(message, ring));

/** @type {(s: Prepared, ciphertext: Ciphertext) => Uint32Array} */
export const decrypt = (s, { a, b }) => ring.rescale(ring.subtract(b, ring.multiply(a, s)), plain);

/**
 * A row for each digit of a, which hides -s * factor times its weight, and then a row for each digit
 * of b, which hides factor times its weight.
 * @type {(s: Prepared, factor: Polynomial) => GadgetCiphertext}
 */
export function encryptGadget(s, factor) {
  const rows = [ring.scale(ring.multiply(factor, s), -1), factor].flatMap((value) =>
    WEIGHTS.map((weight) => hide(s, ring.scale(value, weight))),
  );
  return { a: rows.map(({ a }) => ring.prepare(a)), b: rows.map(({ b }) => ring.prepare(b)) };
}

/**
 * Encrypts the product of the two hidden polynomials. Only small digits multiply the rows' noise.
 * @type {(gadget: GadgetCiphertext, ciphertext: Ciphertext) => Ciphertext}
 */
export function externalProduct(gadget, { a, b }) {
  const digits = [a, b].flatMap((part) => ring.decompose(part, DIGITS)).map(ring.prepare);
  return { a: ring.dot(digits, gadget.a), b: ring.dot(digits, gadget.b) };
}

/**
 * Multiplies the message by x^k if the gadget hides 1, and leaves it if the gadget hides 0.
 * @type {(gadget: GadgetCiphertext, ciphertext: Ciphertext, k: number) => Ciphertext}
 */
export function rotateIf(gadget, { a, b }, k) {
  /** @type {(part: Uint32Array) => Uint32Array} */
  const changeOf = (part) => ring.subtract(ring.shift(part, k), part);
  const change = externalProduct(gadget, { a: changeOf(a), b: changeOf(b) });
  return { a: ring.add(a, change.a), b: ring.add(b, change.b) };
}
