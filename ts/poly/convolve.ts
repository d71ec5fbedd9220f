import { fastest } from './choose.js';
import { Multiplier } from './multiplier.js';
import { ceilLog2 } from './numbers.js';
import {
  type Operand,
  type Residues,
  lengthOf,
  newResidues,
  readPolynomial,
  wipe,
} from './operands.js';
import { MAX_N, type Parameters, exceeded, readModulus } from './options.js';
import type { Polynomial, Result } from './types.js';

const MAX_REMEMBERED = 64;
const remembered = new Map<string, Multiplier>();

/** A cyclic ring in which a product of `length` coefficients does not wrap. */
export function unwrapped(length: number, { q, wide }: Pick<Parameters, 'q' | 'wide'>): Multiplier {
  const ring = { n: 2 ** ceilLog2(length), q, wide, negacyclic: false };
  const key = [ring.n, q, wide].join();
  let multiplier = remembered.get(key);
  if (!multiplier) {
    if (remembered.size === MAX_REMEMBERED) remembered.clear();
    remembered.set(key, (multiplier = new Multiplier(ring, fastest(ring))));
  }
  return multiplier;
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
  const left = readPolynomial('a', a, { ...modulus, n: aLength, negacyclic: false });
  const right = readPolynomial('b', b, { ...modulus, n: bLength, negacyclic: false });
  if (aLength === 0 || bLength === 0) return newResidues(0, modulus.wide) as Result<Q>;
  const length = aLength + bLength - 1;
  return truncatedProduct(unwrapped(length, modulus), left, right, length) as Result<Q>;
}
