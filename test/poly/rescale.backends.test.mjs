/** `rescale`, against BigInt arithmetic and FIPS 203. */
import { createRing, createRnsRing, findNttPrimes } from 'ringkex/poly';
import { expect, test } from 'vitest';
import { thrown } from '../../support/data.mjs';
import { asResult, generator, mod } from '../../support/poly/oracle.mjs';
import { NAMED_RINGS } from '../../support/poly/rings.mjs';
import {
  MODULI,
  edgesOf,
  everyRing,
  everyWidth,
  expectEqual,
  inputsOf,
  moduliOf,
  padded,
  productOf,
  residuesIn,
} from './cases.mjs';

const random = generator('rescale');
const [n, modulo] = [35, 'x^n-1'];
const wholeOf = (ring) => productOf(moduliOf(ring));
const ringOf = (q, length = n) => createRing({ n: length, q, modulo });
const rnsOf = (moduli) => createRnsRing({ n, moduli, modulo });
const primes = (bits, count) => findNttPrimes({ bits, n, count });

function check(ring, target, integers, a = asResult(residuesIn(ring, integers), ring.q ?? 1n)) {
  const [Q, T] = [ring, target].map(wholeOf);
  const rounded = integers.map((value) => (2n * mod(value, Q) * T + Q) / (2n * Q));
  const label = { n: ring.n, q: Q, modulo: `to ${T}` };
  expectEqual(ring.rescale(a, target), residuesIn(target, rounded), label);
}

/** gcd(a, b), and a multiple of a that is congruent to it modulo b. */
function euclid(a, b) {
  let [x, y] = [1n, 0n];
  while (b) [a, b, x, y] = [b, a % b, y, x - (a / b) * y];
  return [a, x];
}

/**
 * The inputs whose scaled values are the nearest of all to a half and to a whole number, those on
 * each side of the first, the last and some other steps of the result, and the ends of the range.
 */
function roundingEdges(Q, T) {
  const [g, inverse] = euclid(T, Q);
  const nearest = [Q / g / 2n, 0n].flatMap((r) => [-1n, 0n, 1n].map((d) => (r + d) * inverse));
  const fractions = [...random(BigUint64Array, 5)];
  const any = () => (fractions.pop() * T) >> 64n;
  const steps = [0n, T - 1n, T / 2n, any(), any(), any(), any()].flatMap((result) => {
    const at = ((2n * result + 1n) * Q) / (2n * T);
    return [at - 1n, at, at + 1n];
  });
  return padded([...nearest, ...steps, ...edgesOf(Q), any()], n);
}

const checkEdges = (ring, target) =>
  check(ring, target, roundingEdges(wholeOf(ring), wholeOf(target)));

test('is Compress and Decompress for each d, over every value', () => {
  const kyber = ringOf(3329, 3329);
  const all = Uint32Array.from({ length: kyber.n }, (_, i) => i);
  for (let d = 1; d < 12; d++) {
    const short = ringOf(2 ** d, kyber.n);
    const compressed = all.map((x) => Math.round((2 ** d * x) / 3329) % 2 ** d);
    const decompressed = all.map((y) => Math.round((3329 * (y % 2 ** d)) / 2 ** d));
    expect(kyber.rescale(all, short).join()).toBe(compressed.join());
    expect(short.rescale(all, kyber).join()).toBe(decompressed.join());
  }
});

test('rounds at each edge, between moduli of every size', () => {
  const rings = MODULI.map((q) => ringOf(q));
  for (const [i, ring] of rings.entries())
    for (let j = i % 17; j < rings.length; j += 17) checkEdges(ring, rings[j]);
  let turn = 0;
  for (const { q } of everyWidth()) checkEdges(ringOf(q), rings[(5 * turn++) % rings.length]);
});

test('is right for every input, between all small moduli', () => {
  const rings = [2, 3, 4, 5, 6, 7n, 9, 12n, 16, 35].map((q) => ringOf(q));
  const all = Array.from({ length: n }, (_, i) => BigInt(i));
  for (const ring of rings) for (const target of rings) check(ring, target, all);
});

test('takes every kind of input, and the named rings', () => {
  let turn = 0;
  for (const ring of everyRing(5)) {
    const targets = [1, 2].map(() => ringOf(MODULI[(11 * turn++) % MODULI.length], ring.n));
    for (const [i, a] of inputsOf(ring).entries())
      check(ring, targets[i % 2], padded(a, ring.n), a);
  }
  for (const ring of Object.values(NAMED_RINGS).map(createRing))
    check(ring, ringOf(2048, ring.n), [...random(BigUint64Array, ring.n)]);
});

test('rounds at each edge to and from RNS rings, whichever factors the moduli share', () => {
  const [p, r, s, u] = primes(54, 4);
  const bases = [
    [71n],
    [p],
    [p, r],
    [s, u],
    [p, r, s, u],
    [u, 71n, r],
    [...primes(62, 2), 211n, 71n],
  ];
  const words = [2, 65537, 71 * 71 * 4, 71 * 211, p, 71n * r, 2 ** 32, 2n ** 64n - 1n, 2n ** 64n];
  const rings = [...bases.map(rnsOf), ...words.map((q) => ringOf(q))];
  for (const ring of rings)
    for (const target of rings) if (ring.moduli ?? target.moduli) checkEdges(ring, target);
});

test('takes the most primes, entries that are not reduced, and an even product', () => {
  const [rns, target] = [62, 61].map((bits) => rnsOf(primes(bits, 64)));
  checkEdges(rns, target);
  const few = rnsOf(primes(40, 3));
  const integers = roundingEdges(wholeOf(few), few.moduli[1]);
  const unreduced = residuesIn(few, integers).map(
    (value, i) => value + 999n * few.moduli[Math.floor(i / n)],
  );
  check(few, ringOf(few.moduli[1]), integers, BigUint64Array.from(unreduced));
  const even = createRnsRing({ n: 1, moduli: [3n, 2n, 5n], modulo });
  for (const q of [3, 4, 7, 45]) for (let a = 0n; a < 30n; a++) check(even, ringOf(q, 1), [a]);
});

test('keeps its tables apart from those of convert', () => {
  const [rns, target] = [rnsOf(primes(40, 2)), ringOf(257)];
  const a = rns.fromCoefficients([-100]);
  const firsts = [rns.convert, rns.rescale, rns.convert].map((method) => method(a, target)[0]);
  expect(firsts).toEqual([157, 0, 157]);
});

test('refuses a target that is not a ring of the same n', () => {
  expect(thrown(() => ringOf(17).rescale([1], 16)).code).toBe('INVALID_TYPE');
  expect(thrown(() => ringOf(17).rescale([1], ringOf(16, 4))).code).toBe('INVALID_PARAMETER');
});
