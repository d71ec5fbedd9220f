import { cached } from './cache.js';
import { fastest } from './choose.js';
import { Multiplier } from './multiplier.js';
import { ceilLog2 } from './numbers.js';
import { type Residues, lengthOf, readOut, readPolynomial, reduceList } from './operands.js';
import { MAX_N, type Parameters, exceeded, readModulus } from './options.js';
import type { Polynomial, Result } from './types.js';

/**
 * Multiplies polynomials whose product has this length. Lengths that have the same transform share
 * a plan: those up to three quarters of a power of two, where it can be truncated, those above, and
 * the power itself. The last is simply the cyclic ring.
 */
export function multiplierFor(
  length: number,
  { q, wide }: Pick<Parameters, 'q' | 'wide'>,
): Multiplier {
  const size = 2 ** ceilLog2(length);
  const n = length === size ? size : length > 0.75 * size ? size - 1 : 0.75 * size;
  const ring = { n, q, wide, negacyclic: false, unwrapped: true };
  // Its size counts as zero, because its tables are a separate entry of the cache.
  return cached(`unwrapped,${n},${q},${wide}`, 0, () => new Multiplier(ring, fastest(ring)))();
}

/**
 * The plain product modulo q, of length `a.length + b.length - 1`; empty if either factor is.
 * Each factor may have up to 2^20 coefficients, and q is as for `createRing`.
 */
export function convolve<Q extends number | bigint>(a: Polynomial, b: Polynomial, q: Q): Result<Q>;
/** The same, written to `out`, which must have exactly the product's length. */
export function convolve<Q extends number | bigint, T extends Result<Q, ArrayBufferLike>>(
  a: Polynomial,
  b: Polynomial,
  q: Q,
  out: T,
): T;
export function convolve(a: unknown, b: unknown, q: unknown, out?: unknown): Residues {
  const modulus = readModulus(q);
  const [aLength, bLength] = [lengthOf('a', a), lengthOf('b', b)];
  if (aLength > MAX_N || bLength > MAX_N) {
    exceeded(
      `convolve takes at most ${MAX_N} coefficients a factor, got ${aLength} and ${bLength}`,
    );
  }
  // A getter on a plain array could resize the other factor, so each is measured again afterwards.
  const aTyped = Array.isArray(a) ? reduceList('a', a, aLength, modulus) : a;
  const bTyped = Array.isArray(b) ? reduceList('b', b, bLength, modulus) : b;
  const left = readPolynomial('a', aTyped, MAX_N);
  const right = readPolynomial('b', bTyped, MAX_N);
  const aCount = lengthOf('a', aTyped, left.kind);
  const bCount = lengthOf('b', bTyped, right.kind);
  const length = aCount > 0 && bCount > 0 ? aCount + bCount - 1 : 0;
  const result = readOut(out, length, modulus.wide);
  if (length > 0) multiplierFor(length, modulus).multiply(left, right, result, length);
  return result;
}
