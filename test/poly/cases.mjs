/** The rings and inputs on which the operations besides products are tested. */
import { createRing, createRnsRing, findNttPrimes } from 'ringkex/poly';
import { expect } from 'vitest';
import { asResult, firstDifference, generator, mod } from '../../support/poly/oracle.mjs';
import { GOLDILOCKS } from '../../support/poly/rings.mjs';

const random = generator('cases');

export const SIGNS = ['x^n+1', 'x^n-1'];
export const KINDS = [
  ...[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array],
  ...[Int32Array, Uint32Array, BigInt64Array, BigUint64Array],
];
export const prime = (bits, n = 3 * 4096) => findNttPrimes({ bits, n })[0];

/** Each power of two at which the arithmetic changes, with its neighbours, in each type that fits. */
export const MODULI = [1n, 2n, 8n, 16n, 30n, 31n, 32n, 34n, 62n, 63n, 64n]
  .flatMap((bits) => [-1n, 0n, 1n, 2n].map((offset) => 2n ** bits + offset))
  .concat(3329n, 8380417n, 2013265921n, 3n * 2n ** 30n, 10n ** 19n, GOLDILOCKS)
  .filter((q) => q >= 2n && q <= 2n ** 64n)
  .flatMap((q) => (q <= 2n ** 32n ? [q, Number(q)] : [q]));

export const expectEqual = (actual, expected, { n, q, modulo }) =>
  expect(firstDifference(actual, expected), `n = ${n}, ${typeof q} ${q}, ${modulo}`).toBe(-1);
export const padded = (a, n) => Array.from({ length: n }, (_, i) => BigInt(a[i] ?? 0));
export const productOf = (moduli) => moduli.reduce((all, q) => all * q);
export const edgesOf = (q) =>
  [q - 1n, q / 2n, q / 2n - 1n, q / 2n + 1n, 0n, 1n, q - 2n].map((x) => mod(x, q));

/** Every kind of array, some of them short, then the residues at each end and about the middle. */
export function inputsOf({ n, q }) {
  const edges = edgesOf(BigInt(q));
  return [
    ...KINDS.map((Kind, i) => random(Kind, i % 3 ? n : n >> 1)),
    asResult(
      Array.from({ length: n }, (_, i) => edges[i % edges.length]),
      q,
    ),
    [-(2n ** 200n), -1, 2 ** 53 - 1].slice(0, n),
  ];
}

/** Lengths on each side of a vector and a block, in turn. A `step` leaves out some of the moduli. */
export function* everyRing(step = 1) {
  const lengths = [1, 2, 7, 16, 31, 33, 65];
  for (const [i, q] of MODULI.entries())
    if (i % step === 0)
      yield createRing({ n: lengths[i % lengths.length], q, modulo: SIGNS[(i >> 1) % 2] });
}

/** A ring of each type of result for each bit length, with q at the bottom, inside and at the top. */
export function* everyWidth() {
  for (let bits = 1n; bits <= 64n; bits++) {
    const half = 2n ** (bits - 1n);
    const inside = half + 1n + (random(BigUint64Array, 1)[0] % half);
    for (const [i, q] of [half + 1n, inside, 2n * half].entries()) {
      const n = [67, 5, 40, 131][(Number(bits) + i) % 4];
      const type = bits <= 32n && (Number(bits) + i) % 3 ? Number : BigInt;
      yield createRing({ n, q: type(q), modulo: SIGNS[i % 2] });
    }
  }
}

/** RNS rings of one prime, of equal primes and of unlike ones. */
export const rnsRings = (n) =>
  [[62], [54, 54, 54], [20, 62, 32, 33, 17]].map((sizes, i) =>
    createRnsRing({
      n,
      moduli: sizes.map((bits, j) => findNttPrimes({ bits, n, count: j + 1 })[j]),
      modulo: SIGNS[i % 2],
    }),
  );

export const widthOf = (q) => (BigInt(q) - 1n).toString(2).length;
export const moduliOf = (ring) => ring.moduli ?? [BigInt(ring.q)];

/** The entries that stand for these integers in a ring of either kind. */
export const residuesIn = (ring, integers) =>
  moduliOf(ring).flatMap((q) => integers.map((value) => mod(value, q)));
