/** Between an RNS ring's elements and whole integers: `fromCoefficients` and `toBigInts`. */
import { bufferOf, offsetOf } from '../check/bytes.js';
import { TERMWISE_ADD } from '../generated/poly.facts.js';
import { productOf } from './garner.js';
import type { Elements } from './methods.js';
import type { Multiplier } from './multiplier.js';
import { inverseOfCoprime } from './numbers.js';
import {
  type Operand,
  type Residues,
  ZERO,
  copyIntegers,
  operandOf,
  readPolynomial,
  reduceList,
} from './operands.js';
import { locate } from './rns-elements.js';

const NAME = 'polynomial';

export function fromCoefficients(
  elements: Elements,
  multipliers: readonly Multiplier[],
  polynomial: unknown,
  out: unknown,
): Residues {
  const { n } = multipliers[0]!.ring;
  const reduce = (i: number, a: Operand, slice: Residues): void =>
    multipliers[i]!.termwise(TERMWISE_ADD, a, ZERO, slice);
  if (!Array.isArray(polynomial)) {
    const a = locate(readPolynomial(NAME, polynomial, n));
    return elements.fill(out, [a], (i, slice) => reduce(i, a, slice), 'whole input');
  }
  // Every prime must see the same integers, even if the array has getters.
  const integers = copyIntegers(NAME, polynomial, n);
  return elements.fill(out, [], (i, slice) => {
    const residues = reduceList(NAME, integers, integers.length, multipliers[i]!.ring);
    reduce(i, operandOf(residues, true), slice);
  });
}

/** The coefficients modulo the product of the primes, by the Chinese remainder theorem. */
export function toBigInts(
  { data }: Operand,
  n: number,
  moduli: readonly bigint[],
  centered: boolean,
): bigint[] {
  const element = new BigUint64Array(bufferOf(data), offsetOf(data), n * moduli.length);
  const product = productOf(moduli);
  const weights = moduli.map((q) => (product / q) * inverseOfCoprime(product / q, q));
  return Array.from({ length: n }, (_, j) => {
    const value =
      weights.reduce((sum, weight, i) => sum + weight * element[i * n + j]!, 0n) % product;
    return centered && 2n * value >= product ? value - product : value;
  });
}
