/** The rows of a table for core-c/poly/convert.c. */
import { inverseOfCoprime, residueOf } from './numbers.js';

export const productOf = (moduli: readonly bigint[]): bigint =>
  moduli.reduce((all, q) => all * q, 1n);

export const rowOf = (q: bigint, terms: bigint[]): bigint[] => [
  q,
  ...terms.map((term) => residueOf(term, q)),
];

/**
 * The rows that give the digits of x = a * factor + floor(Q/2) modulo Q, which is the `product` of
 * the sources. x is the sum of digit[i] * radix[i], where radix[i] is the product of the sources
 * before i, and digit[i] is below source i. Modulo source i the later terms vanish, which gives
 * digit[i]. A source that is `leftOut` is no part of Q, and its digit is just a's residue.
 */
export function mixedRadix(
  sources: readonly bigint[],
  factor = 1n,
  leftOut: readonly bigint[] = [],
): { rows: bigint[]; radices: bigint[]; product: bigint } {
  let product = 1n;
  const radices = sources.map((q) => (leftOut.includes(q) ? 0n : (product *= q) / q));
  const rows = sources.flatMap((q, i) => {
    if (!radices[i]) return rowOf(q, [0n, ...radices.map((_, j) => BigInt(j === i))]);
    const inverse = inverseOfCoprime(radices[i], q);
    const terms = [product / 2n, ...radices.map((radix, j) => (j === i ? factor : -radix))];
    return rowOf(
      q,
      terms.map((term) => term * inverse),
    );
  });
  return { rows, radices, product };
}
