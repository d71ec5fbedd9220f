/** Slow and plain BigInt arithmetic, which shares nothing with the library. */
import { seeded } from '../data.mjs';

export function mod(value, q) {
  const remainder = BigInt(value) % BigInt(q);
  return remainder < 0n ? remainder + BigInt(q) : remainder;
}

/** Any array of integers as a plain one of bigints, to compare. */
export function big(values) {
  const result = new Array(values.length);
  for (let i = 0; i < result.length; i++) result[i] = BigInt(values[i]);
  return result;
}

export function schoolbook(a, b) {
  const [left, right] = [big(a), big(b)];
  const product = new Array(left.length + right.length - 1).fill(0n);
  left.forEach((x, i) => right.forEach((y, j) => (product[i + j] += x * y)));
  return product;
}

/** Kronecker substitution: one product of two long integers. Coefficients lie in [0, q). */
export function kronecker(a, b, q) {
  const digits = (BigInt(q) ** 2n * BigInt(a.length)).toString(16).length;
  const pack = (values) =>
    BigInt(`0x${values.map((value) => value.toString(16).padStart(digits, '0')).join('')}`);
  const length = a.length + b.length - 1;
  const text = (pack(a) * pack(b)).toString(16).padStart(length * digits, '0');
  return Array.from({ length }, (_, i) => BigInt(`0x${text.slice(i * digits, (i + 1) * digits)}`));
}

/** Reduces a list of any length modulo the ring's polynomial and q. */
export function fold(values, { n, q, modulo }) {
  const result = new Array(n).fill(0n);
  values.forEach((value, i) => (result[i % n] += i >= n && modulo === 'x^n+1' ? -value : value));
  return result.map((value) => mod(value, q));
}

export function product(a, b, ring) {
  const [left, right] = [a, b].map((factor) => big(factor).map((value) => mod(value, ring.q)));
  return fold(ring.n <= 16 ? schoolbook(left, right) : kronecker(left, right, ring.q), ring);
}

/** a(x^k), term by term. */
export function substitute(a, k, { n, q, modulo }) {
  const result = new Array(2 * n).fill(0n);
  big(a).forEach((value, i) => (result[Number(mod(BigInt(i) * BigInt(k), 2 * n))] += value));
  return fold(result, { n, q, modulo });
}

/** The integer in [-q/2, q/2) that is congruent to a value. */
export const centred = (value, q) => mod(BigInt(value) + BigInt(q) / 2n, q) - BigInt(q) / 2n;

export function evaluate(a, x, q) {
  let value = 0n;
  for (let i = a.length - 1; i >= 0; i--) value = (value * x + BigInt(a[i])) % q;
  return mod(value, q);
}

export function power(base, exponent, q) {
  if (exponent === 0n) return 1n;
  const half = power(base, exponent / 2n, q);
  return (half * half * (exponent % 2n ? base : 1n)) % q;
}

/** Makes typed arrays of seeded values that span the whole type. */
export function generator(label) {
  const random = seeded(label);
  return (Type, length) => new Type(random.bytes(length * Type.BYTES_PER_ELEMENT).buffer);
}

/** The type of a ring's results, and a value as an entry of it. */
export const resultType = (q) => (typeof q === 'bigint' ? BigUint64Array : Uint32Array);
export const asResult = (values, q) =>
  resultType(q).from(values, typeof q === 'bigint' ? BigInt : Number);

/** Where two lists first differ, or -1. Much faster than a deep comparison. */
export function firstDifference(actual, expected) {
  if (actual.length !== expected.length) return Math.min(actual.length, expected.length);
  return expected.findIndex((value, i) => BigInt(value) !== BigInt(actual[i]));
}
