/** `add`, `subtract` and `dot`. */
import { createRing } from 'ringkex/poly';
import { describe, expect, test } from 'vitest';
import { facts } from '../../core-c/ops/poly.mjs';
import {
  big,
  firstDifference,
  generator,
  mod,
  product,
  resultType,
} from '../../support/poly/oracle.mjs';
import { GOLDILOCKS } from '../../support/poly/rings.mjs';

const random = generator('sums');
const modulo = 'x^n+1';
const { MAX_DOT_TERMS, SUM_RUN } = facts;

describe('add and subtract', () => {
  const MODULI = [
    ...[
      2,
      3,
      12289,
      2 ** 17 - 1,
      2 ** 17 + 1,
      174763,
      2 ** 31 - 1,
      2 ** 31,
      2 ** 31 + 1,
      2 ** 32 - 5,
      2 ** 32,
    ],
    ...[3n, 998244353n, 2n ** 34n + 1n, 2n ** 59n - 55n, 2n ** 62n + 1n, 2n ** 63n, 2n ** 63n + 1n],
    ...[
      2n ** 35n - 1n,
      2n ** 35n,
      2n ** 35n + 1n,
      3n ** 23n,
      2n ** 62n - 1n,
      GOLDILOCKS,
      2n ** 64n,
    ],
  ];

  function expectSums(ring, a, b, place = () => undefined) {
    const [left, right] = [a, b].map(big);
    for (const [name, sign] of Object.entries({ add: 1n, subtract: -1n })) {
      const entry = (_, i) => mod((left[i] ?? 0n) + sign * (right[i] ?? 0n), ring.q);
      const result = ring[name](...(place() ?? [a, b]));
      expect(firstDifference(result, Array.from({ length: ring.n }, entry)), name).toBe(-1);
    }
  }

  test.for(MODULI)('take every pair of words at an edge, modulo %s', (q) => {
    const Words = resultType(q);
    const power = 256n ** BigInt(Words.BYTES_PER_ELEMENT);
    const most = power - (power % BigInt(q));
    const edges = [0n, BigInt(q), power / 2n, power - most, most - BigInt(q), most]
      .flatMap((edge) => [edge - 1n, edge, edge + 1n])
      .map((word) => (Words === Uint32Array ? Number(mod(word, power)) : word));
    const ring = createRing({ n: 2 * SUM_RUN, q, modulo });
    const [a, b] = [0, 1].map(() => random(Words, ring.n));
    a.set(edges.flatMap((word) => edges.map(() => word)));
    b.set(edges.flatMap(() => edges));
    expectSums(ring, a, b);
  });

  test.for(MODULI)('take arrays of any kind that end in any run, modulo %s', (q) => {
    const Words = resultType(q);
    for (const n of [1, 32, SUM_RUN + 1, 2 * SUM_RUN + 64]) {
      const ring = createRing({ n, q, modulo });
      for (const Other of [Words, Int8Array, Uint16Array, Int32Array, BigInt64Array]) {
        for (const length of [0, n >> 1, n - 1, n]) {
          const [whole, other] = [random(Words, n), random(Other, length)];
          expectSums(ring, whole, other);
          expectSums(ring, other, whole);
        }
      }
    }
  });

  test.for([12289, GOLDILOCKS])('write over any part of their inputs, modulo %s', (q) => {
    const [Words, n] = [resultType(q), 3 * SUM_RUN];
    const ring = createRing({ n, q, modulo });
    const original = random(Words, 3 * n);
    for (const Other of [Words, Int8Array, BigInt64Array]) {
      for (const start of [0, 1, n - 1, n, n + 1, n + SUM_RUN, 2 * n]) {
        const inputsIn = ({ buffer }) => [
          new Words(buffer, 0, n),
          new Other(buffer, n * Words.BYTES_PER_ELEMENT, n),
        ];
        expectSums(ring, ...inputsIn(original), () => {
          const memory = original.slice();
          return [...inputsIn(memory), memory.subarray(start, start + n)];
        });
      }
    }
  });
});

test.for([
  { n: 16, q: 12289, modulo },
  { n: 16, q: 12289, modulo, method: 'ptntt' },
  { n: 12, q: 2 ** 32, modulo },
  { n: 8, q: 2n ** 64n, modulo },
  // Its one prime holds few products, so the sum goes in batches.
  { n: 16, q: 1400, modulo, method: 'crt' },
])('dot takes any number and mixture of factors, at n = $n and q = $q', (options) => {
  const ring = createRing(options);
  const Words = resultType(ring.q);
  const [as, bs] = [[], []];
  let sum = new Array(ring.n).fill(0n);
  for (let i = 0; i <= 3 * MAX_DOT_TERMS; i++) {
    const [a, b] = [random(Words, ring.n), random([Int8Array, Words][i % 2], ring.n - (i % 3))];
    as.push(i % 3 === 1 ? ring.prepare(a) : a);
    bs.push(i % 5 < 2 ? ring.prepare(b) : b);
    sum = product(a, b, ring).map((value, j) => mod(value + sum[j], ring.q));
    expect(big(ring.dot(as, bs)), `${i + 1} terms`).toEqual(sum);
  }
  // The first and the last factor are read by different calls.
  for (const i of [0, 3 * MAX_DOT_TERMS]) {
    const out = as[i].slice();
    expect(big(ring.dot(as.with(i, out), bs, out))).toEqual(sum);
  }
});
