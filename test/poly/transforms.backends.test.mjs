import { createRing, createRnsRing, findNttPrimes } from 'ringkex/poly';
import { describe, expect, test } from 'vitest';
import {
  big,
  evaluate,
  firstDifference,
  fold,
  generator,
  mod,
  power,
  product,
  resultType,
  schoolbook,
} from '../../support/poly/oracle.mjs';

const random = generator('transforms');
const GOLDILOCKS = 2n ** 64n - 2n ** 32n + 1n;
const [prime49, prime59] = [49, 59].map((bits) => findNttPrimes({ bits, n: 3 * 4096 })[0]);

function checkTransform(options) {
  const ring = createRing(options);
  const { n, modulo } = ring;
  const [q, root] = big([ring.q, ring.root]);
  const a = random(Int32Array, n);
  const values = ring.ntt(a);
  const points = n <= 64 ? [...a.keys()] : [0, 1, 2, 3, 17, n >> 1, n - 2, n - 1];
  const exponent = (j) => BigInt(modulo === 'x^n+1' ? 2 * j + 1 : j);
  expect(big(points.map((j) => values[j])), `n = ${n}, q = ${q}`).toEqual(
    points.map((j) => evaluate(a, power(root, exponent(j), q), q)),
  );
  expect(ring.intt(values, values)).toBe(values);
  expect(
    firstDifference(
      values,
      big(a).map((value) => mod(value, q)),
    ),
  ).toBe(-1);
}

describe.for(['x^n+1', 'x^n-1'])('%s', (modulo) => {
  test('ntt evaluates in natural order, and intt undoes it', () => {
    for (const q of [12289, 12289n, 998244353, 2013265921, prime49, prime59, GOLDILOCKS]) {
      for (const n of [1, 2, 4, 8, 16, 32, 64, 256, 2048]) checkTransform({ n, q, modulo });
    }
    for (const method of ['kred', 'montgomery', 'lazy', 'plantard', 'shoup', 'iptntt', 'crt']) {
      for (const n of [4, 1024]) checkTransform({ n, q: 12289, modulo, method });
    }
    checkTransform({ n: 2 ** 15, q: 65537, modulo, method: 'lazy' });
  });

  test('so it does when n is no power of two', () => {
    for (const [n, q] of [
      [3, 7],
      [5, 11],
      [6, 13],
      [15, GOLDILOCKS],
      [48, 12289],
      [701, 42061],
      [3072, prime59],
    ]) {
      checkTransform({ n, q, modulo });
    }
  });

  test('so it does with a root that is given', () => {
    for (const [n, q] of [
      [1, 3],
      [3, 7],
      [6, 13],
      [8, 17],
      [15, 61],
      [128, 3329],
    ]) {
      const usual = BigInt(createRing({ n, q, modulo }).root);
      const root = Number(power(usual, BigInt(q - 2), BigInt(q)));
      expect(createRing({ n, q, modulo, root }).root).toBe(root);
      checkTransform({ n, q, modulo, root });
    }
  });
});

test.for([
  2,
  7,
  8192,
  2 ** 31 + 1,
  2 ** 32 - 1,
  2 ** 32,
  3n,
  2n ** 34n + 1n,
  2n ** 62n - 1n,
  2n ** 63n + 1n,
  2n ** 64n,
])('add, subtract and center modulo %s', (q) => {
  const ring = createRing({ n: 83, q, modulo: 'x^n-1' });
  const types = [
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    BigInt64Array,
    BigUint64Array,
  ];
  const half = BigInt(q) / 2n;
  const edges = [
    0n,
    -1n,
    1n,
    half - 1n,
    half,
    half + 1n,
    BigInt(q),
    2n ** 31n,
    2n ** 63n,
    -(2n ** 200n),
  ];
  const inputs = types.map((Type) => {
    const values = random(Type, ring.n);
    values.set(
      Type.from(
        edges,
        Type.BYTES_PER_ELEMENT === 8 ? BigInt : (value) => Number(BigInt.asIntN(32, value)),
      ),
    );
    return values;
  });
  for (const a of [...inputs, [...edges, -5, 2 ** 53 - 1, ...new Array(ring.n - 12).fill(-0)]]) {
    const b = random(resultType(q), ring.n);
    expect(big(ring.add(a, b))).toEqual(big(a).map((value, i) => mod(value + BigInt(b[i]), q)));
    expect(big(ring.subtract(b, a))).toEqual(
      big(a).map((value, i) => mod(BigInt(b[i]) - value, q)),
    );
    expect(big(ring.center(a))).toEqual(big(a).map((value) => mod(value + half, q) - half));
  }
});

test('findNttPrimes gives the largest primes of that size, in order', () => {
  const divisors = Array.from({ length: 1023 }, (_, i) => i + 2);
  const isPrime = (q) => divisors.every((divisor) => q % divisor);
  const all = Array.from({ length: 2 ** 19 / 48 }, (_, i) => 2 ** 20 - 15 - 48 * i).filter(isPrime);
  expect(findNttPrimes({ bits: 20, n: 24, count: 200 })).toEqual(big(all.slice(0, 200)));
  expect(findNttPrimes({ bits: 14, n: 1024 })).toEqual([12289n]);
  expect(findNttPrimes({ bits: 64, n: 1 })).toEqual([2n ** 64n - 59n]);
});

test('a strong pseudoprime is not taken for a prime', () => {
  const ring = createRing({ n: 1, q: 3825123056546413051n, modulo: 'x^n+1' });
  expect([ring.root, ring.plan.method]).toEqual([undefined, 'crt']);
});

describe('RNS rings', () => {
  test("FasterNTT's n = 8192 with four 59-bit primes", () => {
    const [n, modulo] = [8192, 'x^n+1'];
    const ring = createRnsRing({ n, moduli: findNttPrimes({ bits: 59, n, count: 4 }), modulo });
    const [a, b] = [1, 2].map(() => random(BigUint64Array, 4 * n));
    const result = ring.multiply(a, b);
    ring.moduli.forEach((q, i) => {
      const slice = (element) => element.subarray(i * n, (i + 1) * n);
      expect(firstDifference(slice(result), product(slice(a), slice(b), { n, q, modulo }))).toBe(
        -1,
      );
    });
    expect(ring.plans.map(({ method }) => method)).toEqual(new Array(4).fill('shoup'));
  });

  describe.for(['x^n+1', 'x^n-1'])('%s', (modulo) => {
    const [n, moduli] = [32, [12289n, 998244353n, prime49, ...findNttPrimes({ bits: 62, n: 32 })]];
    const whole = { n, q: moduli.reduce((all, q) => all * q), modulo };
    const integers = () => big(random(BigInt64Array, n)).map((value) => value ** 3n);

    test('is arithmetic modulo the product of the primes', () => {
      const ring = createRnsRing({ n, moduli, modulo });
      const [x, y] = [integers(), integers()];
      const [a, b] = [x, y].map(ring.fromCoefficients);
      const expectValue = (element, values) =>
        expect(ring.toBigInts(element)).toEqual(fold(values, whole));
      expectValue(ring.multiply(a, ring.prepare(b)), schoolbook(x, y));
      expectValue(
        ring.dot([a, ring.prepare(b)], [b, a]),
        schoolbook(x, y).map((value) => 2n * value),
      );
      expectValue(
        ring.add(a, b),
        x.map((value, i) => value + y[i]),
      );
      expectValue(
        ring.subtract(a, b),
        x.map((value, i) => value - y[i]),
      );
      expectValue(ring.intt(ring.ntt(a)), x);
      moduli.forEach((q, i) =>
        expect(ring.ntt(a)[i * n + 1]).toBe(
          evaluate(x, power(ring.roots[i], modulo === 'x^n+1' ? 3n : 1n, q), q),
        ),
      );

      const signed = [-1n, whole.q / 2n, -(whole.q / 2n)];
      expect(ring.toBigInts(ring.fromCoefficients(signed), { centered: true }).slice(0, 4)).toEqual(
        [...signed, 0n],
      );
      expect(ring.fromCoefficients(Int8Array.of(-1, 2))).toEqual(ring.fromCoefficients([-1, 2]));
    });

    test('out may overlap an input at any offset', () => {
      const ring = createRnsRing({ n, moduli, modulo });
      for (const offset of [0, 1, n]) {
        const memory = random(BigUint64Array, 5 * n);
        const [a, out] = [0, offset].map((at) => memory.subarray(at, at + 4 * n));
        const expected = ring.multiply(a, a);
        expect(ring.multiply(a, a, out)).toEqual(expected);
      }
    });
  });
});
