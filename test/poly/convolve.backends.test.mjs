import { convolve, findNttPrimes } from 'ringkex/poly';
import { expect, test } from 'vitest';
import { thrown } from '../../support/data.mjs';
import {
  big,
  firstDifference,
  generator,
  kronecker,
  mod,
  resultType,
} from '../../support/poly/oracle.mjs';
import { BABY_BEAR, GOLDILOCKS } from '../../support/poly/rings.mjs';

const random = generator('convolve');

/** Primes with all the roots for each width of lane, primes that lack some, and moduli for `crt`. */
const MODULI = [
  ...[12289, 65537, 998244353, 998244353n, BABY_BEAR, GOLDILOCKS],
  ...[49, 59].map((bits) => findNttPrimes({ bits, n: 2048 })[0]),
  ...[257, 3329, 7681, findNttPrimes({ bits: 49, n: 64 })[0]],
  ...[2, 4591, 2 ** 32, 10n ** 9n + 7n, 2n ** 64n],
];

/** The first and the last length that each plan serves. */
const LENGTHS = [
  ...[1, 2, 3, 4, 5, 6, 7, 8],
  ...[32, 256, 512, 2048].flatMap((size) => [
    ...[size / 2 + 1, 0.75 * size - 1, 0.75 * size],
    ...[0.75 * size + 1, size - 1, size],
  ]),
];

function expected(a, b, q) {
  const [left, right] = [a, b].map((factor) => big(factor).map((value) => mod(value, q)));
  return kronecker(left, right, q).map((value) => mod(value, q));
}

test.for(MODULI)('convolve is the plain product modulo %s', (q) => {
  for (const length of LENGTHS) {
    const half = Math.ceil(length / 2);
    const pairs = [
      [random(resultType(q), half), random(resultType(q), length + 1 - half)],
      [random(Int32Array, length), random(BigInt64Array, 1)],
      [
        random(Int8Array, Math.ceil(half / 3)),
        random(Uint32Array, length + 1 - Math.ceil(half / 3)),
      ],
      // The largest sums over the integers.
      [half, length + 1 - half].map((count) => new Int8Array(count).fill(-1)),
    ];
    for (const [a, b] of pairs) {
      const result = convolve(a, b, q);
      expect(result).toBeInstanceOf(resultType(q));
      expect(firstDifference(result, expected(a, b, q)), `${a.length} by ${b.length}`).toBe(-1);
    }
  }
});

test('the product is empty if either factor is', () => {
  expect(convolve([], [1, 2], 7)).toEqual(new Uint32Array());
  expect(convolve([1, 2], [], 7n)).toEqual(new BigUint64Array());
});

test.for([12289, 4591, 2n ** 64n])('out may overlap the factors modulo %s', (q) => {
  for (const start of [0, 1, 150, 299]) {
    const memory = random(resultType(q), 700);
    const [a, b] = [memory.subarray(0, 200), memory.subarray(200, 300)];
    const [product, after] = [expected(a, b, q), memory[start + 299]];
    const out = memory.subarray(start, start + 299);
    expect(convolve(a, b, q, out)).toBe(out);
    expect([...big(out), memory[start + 299]]).toEqual([...product, after]);
  }
});

test('out must have the type and the length of the product', () => {
  for (const [a, out, code, message] of [
    [[1, 2], new Uint32Array(4), 'INVALID_LENGTH', 'out must have 3 entries, got 4'],
    [[], new Uint32Array(1), 'INVALID_LENGTH', 'out must have 0 entries, got 1'],
    [[1, 2], new Int32Array(3), 'INVALID_TYPE', 'out must be a Uint32Array, got an Int32Array'],
  ]) {
    expect(thrown(() => convolve(a, [3, 4], 7, out))).toMatchObject({ code, message });
  }
});
