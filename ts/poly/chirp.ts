/**
 * Bluestein's transform, for an n that is not a power of two. With T(k) = k (k + 1) / 2, i * j =
 * T(i - 1) + T(j) - T(j - i), so the sum of a[i] * w^(i * j) is a convolution between two termwise
 * products. x^n+1 has a further factor root^i on coefficient i.
 */
import { TERMWISE_MULTIPLY } from '../generated/poly.facts.js';
import { cached } from './cache.js';
import { multiplierFor } from './convolve.js';
import type { Multiplier } from './multiplier.js';
import { ceilLog2, inverseOfCoprime } from './numbers.js';
import { type Operand, type Residues, newResidues, operandOf, wipe } from './operands.js';
import { type Parameters, orderOf } from './options.js';
import { keyOf } from './tables.js';

/** The factors of the two termwise products, and of the convolution in `cyclic` between them. */
function chirpTables(
  ring: Parameters,
  cyclic: Multiplier,
  root: bigint,
  inverse: boolean,
): Record<'before' | 'filter' | 'after', Operand> {
  const { n, q, wide, negacyclic } = ring;
  const order = orderOf(ring);
  const base = inverse ? inverseOfCoprime(root, q) : root;
  const powers = new BigUint64Array(order).fill(1n);
  for (let i = 1; i < order; i++) powers[i] = (powers[i - 1]! * base) % q;

  /** Entry i is factor * base^exponent(i). */
  const table = (length: number, factor: bigint, exponent: (i: number) => number): Operand => {
    const residues = newResidues(length, wide);
    for (let i = 0; i < length; i++) {
      const value = (factor * powers[((exponent(i) % order) + order) % order]!) % q;
      residues[i] = wide ? value : Number(value);
    }
    return operandOf(residues, wide);
  };
  const triangle = (k: number): number => (k * (k + 1)) / (negacyclic ? 1 : 2);
  const before = table(n, 1n, (i) => triangle(i - 1) + (negacyclic && !inverse ? i : 0));
  const scale = inverse ? inverseOfCoprime(BigInt(n), q) : 1n;
  const after = table(n, scale, (j) => triangle(j) + (negacyclic && inverse ? j : 0));
  const size = cyclic.ring.n;
  const filter = cyclic.prepare(table(size, 1n, (d) => -triangle(d < n ? d : d - size)));
  return { before, filter, after };
}

export function chirp(
  multiplier: Multiplier,
  root: bigint,
  inverse: boolean,
): (a: Operand, out: Residues) => void {
  const { ring } = multiplier;
  const { n, q, wide, negacyclic } = ring;
  const cyclic = multiplierFor(2 ** ceilLog2(2 * n - 1), ring);
  const tables = cached(
    ['chirp', keyOf(cyclic.shape), n, q, wide, negacyclic, root, inverse].join(),
    2 * n * (wide ? 8 : 4) + cyclic.shape.preparedBytes,
    () => chirpTables(ring, cyclic, root, inverse),
  );
  return (a, out) => {
    const { before, filter, after } = tables();
    const scaled = newResidues(n, wide);
    const sums = newResidues(cyclic.ring.n, wide);
    try {
      multiplier.termwise(TERMWISE_MULTIPLY, a, before, scaled);
      cyclic.multiply(operandOf(scaled, wide), filter, sums);
      multiplier.termwise(TERMWISE_MULTIPLY, operandOf(sums.subarray(0, n), wide), after, out);
    } finally {
      wipe(scaled);
      wipe(sums);
    }
  };
}
