import { refuseExtra } from '../check/options.js';
import { cached } from './cache.js';
import { fastest } from './choose.js';
import { Multiplier } from './multiplier.js';
import { ceilLog2 } from './numbers.js';
import {
  type Operand,
  type Residues,
  lengthOf,
  newResidues,
  readMeasured,
  wipe,
} from './operands.js';
import { MAX_N, type Parameters, exceeded, readModulus } from './options.js';
import type { Polynomial, Result } from './types.js';
import { watchOperands } from './watch.js';

/** A cyclic ring in which a product of `length` coefficients does not wrap. */
export function unwrapped(length: number, { q, wide }: Pick<Parameters, 'q' | 'wide'>): Multiplier {
  const ring = { n: 2 ** ceilLog2(length), q, wide, negacyclic: false };
  const key = ['unwrapped', ring.n, q, wide].join();
  // It takes next to no room: its plan is an entry of its own.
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
  refuseExtra('convolve', arguments, 3);
  const modulus = readModulus(q);
  const watch = watchOperands(a, b, undefined);
  const [aLength, bLength] = [lengthOf('a', a), lengthOf('b', b)];
  if (aLength > MAX_N || bLength > MAX_N) {
    exceeded(
      `convolve takes at most ${MAX_N} coefficients a factor, got ${aLength} and ${bLength}`,
    );
  }
  const left = readMeasured('a', a, aLength, modulus);
  const right = readMeasured('b', b, bLength, modulus);
  watch?.confirm();
  if (aLength === 0 || bLength === 0) return newResidues(0, modulus.wide) as Result<Q>;
  const length = aLength + bLength - 1;
  return truncatedProduct(unwrapped(length, modulus), left, right, length) as Result<Q>;
}
