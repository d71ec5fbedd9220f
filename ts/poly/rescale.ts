/** The public constants of `rescale`, which is round(a * T / Q) modulo T. */
import { mixedRadix, productOf, rowOf } from './garner.js';
import { inverseOfCoprime } from './numbers.js';

/** For a Q of one word: the table of core-c/poly/rescale.c. */
export function wordTable(q: bigint, targets: readonly bigint[]): bigint[] {
  const whole = productOf(targets);
  const fraction = (numerator: bigint): bigint[] => {
    const value = ((numerator << 128n) + q - 1n) / q;
    return [value, value >> 64n];
  };
  const rows = targets.flatMap((t) => rowOf(t, [whole / q]));
  return [q, ...fraction(whole % q), ...fraction(q / 2n), ...rows];
}

/**
 * For a product of primes: a table for core-c/poly/convert.c.
 *
 * Let g be the product of the primes that divide T too, so that T / Q is T' / Q' in lowest terms.
 * The result is (x - r) / Q', where x = a * T' + floor(Q' / 2) and r is x modulo Q'. Garner's digits
 * give r. Modulo T, the division is a product by an inverse, and a * T' depends only on a modulo g,
 * which the Chinese remainder theorem gives as a weighted sum of the shared primes' residues.
 */
export function primesTable(sources: readonly bigint[], targets: readonly bigint[]): bigint[] {
  const whole = productOf(targets);
  const shared = sources.filter((q) => whole % q === 0n);
  const g = productOf(shared);
  const { rows, radices, product } = mixedRadix(sources, whole / g, shared);
  const terms = sources.map((q, i) =>
    shared.includes(q) ? (whole / q) * inverseOfCoprime(g / q, q) : -radices[i]!,
  );
  const results = targets.flatMap((t) => {
    const inverse = inverseOfCoprime(product, t);
    return rowOf(
      t,
      [product / 2n, ...terms].map((term) => term * inverse),
    );
  });
  return [...rows, ...results];
}
