import { cached } from './cache.js';
import { fastest } from './choose.js';
import { Multiplier } from './multiplier.js';
import { ceilLog2 } from './numbers.js';
import {
  type Operand,
  type Residues,
  lengthOf,
  newResidues,
  readPolynomial,
  reduceList,
  wipe,
} from './operands.js';
import { MAX_N, type Parameters, exceeded, readModulus } from './options.js';
import type { Polynomial, Result } from './types.js';

/** A cyclic ring in which a product of `length` coefficients does not wrap. */
export function unwrapped(length: number, { q, wide }: Pick<Parameters, 'q' | 'wide'>): Multiplier {
  const ring = { n: 2 ** ceilLog2(length), q, wide, negacyclic: false };
  const key = `unwrapped,${ring.n},${q},${wide}`;
  // Its size counts as zero, because its tables are a separate entry of the cache.
  return cached(key, 0, () => new Multiplier(ring, fastest(ring)))();
}

/** The first `length` coefficients of a product. */
export function truncatedProduct(
  multiplier: Multiplier,
  a: Operand,
  b: Operand,
  length: number,
): Residues {
  const product = newResidues(multiplier.ring.n, multiplier.ring.wide);
  multiplier.multiply(a, b, product);
  if (length === product.length) return product;
  const result = product.slice(0, length);
  wipe(product);
  return result;
}

/**
 * The plain product modulo q, of length `a.length + b.length - 1`; empty if either factor is.
 * Each factor may have up to 2^20 coefficients, and q is as for `createRing`.
 */
export function convolve<Q extends number | bigint>(a: Polynomial, b: Polynomial, q: Q): Result<Q> {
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
  if (aCount === 0 || bCount === 0) return newResidues(0, modulus.wide) as Result<Q>;
  const length = aCount + bCount - 1;
  return truncatedProduct(unwrapped(length, modulus), left, right, length) as Result<Q>;
}
