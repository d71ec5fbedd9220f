import { backend } from 'ringkex';
import { convolve, createRing, findNttPrimes } from 'ringkex/poly';
import { describe, expect, test } from 'vitest';
import {
  asResult,
  big,
  evaluate,
  firstDifference,
  generator,
  kronecker,
  mod,
  power,
  product,
  resultType,
  schoolbook,
} from '../../support/poly/oracle.mjs';
import { BABY_BEAR, GOLDILOCKS, NAMED_RINGS } from '../../support/poly/rings.mjs';

const SIGNS = ['x^n+1', 'x^n-1'];
const random = generator('products');
const label = ({ n, q, modulo, plan }) => `n = ${n}, q = ${q}, ${modulo}: ${plan.summary}`;

/** Oversized and negative values, and those that drive sums furthest up and down. */
function checkProducts(options) {
  const ring = createRing(options);
  const { n, q } = ring;
  const pattern = (entry) =>
    asResult(
      Array.from({ length: n }, (_, i) => entry(i)),
      q,
    );
  const top = pattern(() => BigInt(q) - 1n);
  const pairs = [
    [random(resultType(q), n), random(typeof q === 'bigint' ? BigInt64Array : Int32Array, n)],
    [top, top],
    [
      pattern((i) => BigInt(i % 2) * (BigInt(q) - 1n)),
      pattern((i) => mod(BigInt(q) / 2n + BigInt(i % 2), q)),
    ],
  ];
  for (const [a, b] of pairs) {
    expect(firstDifference(ring.multiply(a, b), product(a, b, ring)), label(ring)).toBe(-1);
  }
  return ring;
}

/** The NTT primes nearest to 2^bits on each side, as numbers where they fit. */
function around(bits, n) {
  const [below] = findNttPrimes({ bits, n });
  let above = 2n ** BigInt(bits) + 1n;
  while (power(2n, above - 1n, above) !== 1n || power(3n, above - 1n, above) !== 1n)
    above += BigInt(2 * n);
  return [below, ...(bits < 64 ? [above] : [])].map((q) => (q < 2n ** 32n ? Number(q) : q));
}

const [prime59] = findNttPrimes({ bits: 59, n: 8192 });
const METHODS = {
  kred: [
    [256, 12289],
    [512, 12289],
    [1024, 12289],
    [2048, 12289],
    [256, 7681],
    [128, 3329],
    [128, 257],
    [8, 17],
  ],
  montgomery: [
    [1024, 12289],
    [512, 8383489],
    [256, around(30, 256)[0]],
    [64, 0x7fe01001],
    [64, around(64, 64)[0]],
    [256, GOLDILOCKS],
    [2, GOLDILOCKS],
    [100, GOLDILOCKS],
  ],
  lazy: [
    [1024, 12289],
    [512, 8383489],
    [1024, 16760833],
    [4096, 65537],
    [4, 65537],
    [256, around(30, 256)[0]],
  ],
  plantard: [
    [256, 3329],
    [512, 3329],
    [1024, 3329],
    [256, 7681],
    [1024, 12289],
    [32, around(14, 32)[0]],
    [8, 17],
  ],
  shoup: [
    [8192, prime59],
    [256, 12289],
    [256, around(62, 256)[0]],
    ...[30, 31, 61].flatMap((bits) => around(bits, 256).map((q) => [256, q])),
    [1024, BABY_BEAR],
    [2, BABY_BEAR],
    [256, around(31, 32)[0]],
  ],
  barrett: [
    [256, 3329],
    [1024, 12289],
    [32, around(14, 32)[0]],
  ],
  crt: [
    [256, 3329],
    [100, 2],
    [64, 2n ** 64n],
    [33, 2 ** 32],
  ],
};

describe.for(SIGNS)('%s', (modulo) => {
  test.for(Object.keys(METHODS))('%s equals the oracle', (method) => {
    const small = method === 'crt' ? [] : [1, 2, 4, 8, 16, 32, 64, 128].map((n) => [n, 12289]);
    for (const [n, q] of [...METHODS[method], ...small]) {
      expect(checkProducts({ n, q, modulo, method }).plan.method).toBe(method);
    }
  });

  test.skipIf(backend() === 'js')('fma equals the oracle, at both ends of its range', () => {
    // The longer rings lack the roots for up to three layers.
    for (const q of [around(30, 128)[1], around(40, 128)[0], around(50, 128)[0]]) {
      for (const n of [1, 2, 4, 8, 16, 32, 64, 100, 128, 256, 512, 1024]) {
        expect(checkProducts({ n, q, modulo, method: 'fma' }).plan.method).toBe('fma');
      }
    }
  });

  test.for(['ptntt', 'iptntt', 'karatsuba-ntt'])(
    '%s equals the oracle at each rounds',
    (method) => {
      for (const rounds of [1, 2, 3]) {
        const widest = 256 << (rounds - 1);
        for (const [n, q] of [
          [widest, 3329],
          [16, 17],
          [2 ** rounds, 5],
          [1024, 12289],
          [64, 998244353],
          [64, BABY_BEAR],
          [32, GOLDILOCKS],
          [64, prime59],
          [64, around(50, 64)[0]],
          [32, around(64, 32)[0]],
        ]) {
          expect(checkProducts({ n, q, modulo, method, rounds }).plan).toMatchObject({
            method,
            rounds,
          });
        }
      }
    },
  );

  test('auto works for primes on both sides of every word limit', () => {
    for (const bits of [13, 14, 15, 16, 29, 30, 31, 32, 34, 49, 50, 60, 61, 62, 63, 64]) {
      for (const q of around(bits, 32)) for (const n of [32, 256]) checkProducts({ n, q, modulo });
    }
  });

  test('auto works for any n with any q', () => {
    const moduli = [
      2,
      3,
      4,
      15,
      3329,
      8192,
      12289n,
      2 ** 31 - 1,
      2 ** 31,
      2 ** 31 + 1,
      2 ** 32 - 1,
      2 ** 32,
      2n,
      2n ** 32n + 1n,
      2n ** 40n,
      10n ** 18n,
      2n ** 63n,
      2n ** 63n + 1n,
      2n ** 64n - 1n,
      2n ** 64n,
      prime59,
    ];
    for (const q of moduli)
      for (const n of [1, 2, 3, 5, 8, 16, 17, 31, 100]) checkProducts({ n, q, modulo });
  });

  test('a product that fits three quarters of a power of two takes only those points', () => {
    for (const q of [12289, 65537, 998244353, BABY_BEAR, 8192, 2 ** 32 - 1, 2n ** 64n]) {
      const points = (n) => checkProducts({ n, q, modulo }).plan.transformSize;
      expect([257, 384, 385, 701].map(points), `q = ${q}`).toEqual([768, 768, 1024, 1536]);
      // Whether these are truncated depends on the width of a vector.
      for (const n of [129, 192, 193]) points(n);
    }
  });

  test('crt is exact on both sides of each further prime', () => {
    const n = 16;
    const primes = (q) => createRing({ n, q, modulo, method: 'crt' }).plan.primes;
    for (const count of [1, 2, 3, 4]) {
      let q = 2n;
      for (let step = 2n ** 63n; step; step /= 2n) if (primes(q + step) <= count) q += step;
      expect(
        [q, q + 1n].map((each) => checkProducts({ n, q: each, modulo, method: 'crt' }).plan.primes),
      ).toEqual([count, count + 1]);
    }
  });
});

test.for(Object.keys(NAMED_RINGS))('%s', (name) => {
  checkProducts(NAMED_RINGS[name]);
});

test('Goldilocks is exact for every pair of words with extreme digits', () => {
  const digits = [0n, 1n, 2n ** 31n, 2n ** 32n - 2n, 2n ** 32n - 1n];
  const words = digits.flatMap((upper) => digits.map((lower) => (upper << 32n) + lower));
  const ring = createRing({ n: 32, q: GOLDILOCKS, modulo: 'x^n+1', method: 'montgomery' });
  const a = BigUint64Array.from(words);
  for (const word of words) {
    const b = BigUint64Array.of(word);
    expect(firstDifference(ring.multiply(a, b), product(a, b, ring))).toBe(-1);
  }
});

// Sums grow a term at a time, up to the most that the primes may hold and on into a second batch.
// The last coefficient is the furthest above zero, and the first nearly as far below.
test.for([
  [1, 2n ** 10n],
  [2, 2n ** 25n],
  [3, 2n ** 40n],
  [4, 2n ** 55n],
])("crt's quotient is right at the ends of the range of %i primes", ([primes, powerOfTwo]) => {
  const n = 32;
  const forms = (q) => (q <= 2n ** 32n ? [q, Number(q)] : [q]);
  for (const q of [powerOfTwo, powerOfTwo - 1n].flatMap(forms)) {
    const ring = createRing({ n, q, modulo: 'x^n+1', method: 'crt' });
    expect(ring.plan.primes).toBe(primes);
    const minusOnes = ring.prepare(new Int8Array(n).fill(-1));
    for (let terms = 1; terms <= 20; terms++) {
      const list = new Array(terms).fill(minusOnes);
      const expected = Array.from({ length: n }, (_, i) => mod(terms * (2 * i + 2 - n), q));
      expect(firstDifference(ring.dot(list, list), expected), `${terms} modulo ${q}`).toBe(-1);
    }
  }
});

test('the square that defeats a 31-bit Barrett reduction', () => {
  const ring = createRing({ n: 32, q: 0x7fe01001, modulo: 'x^n+1' });
  expect(ring.multiply([0x6e63593a], [0x6e63593a])[0]).toBe(364272609);
  expect(ring.dot([[0x6e63593a], [-1]], [[0x6e63593a], [1]])[0]).toBe(364272608);
});

test('the two oracles agree', () => {
  const [a, b] = [big(random(Uint32Array, 40)), big(random(Uint32Array, 25))];
  expect(kronecker(a, b, 2 ** 32)).toEqual(schoolbook(a, b));
});

describe('prepare and dot', () => {
  const rings = [
    ...['auto', 'plantard', 'ptntt', 'iptntt', 'karatsuba-ntt'].map((method) => ({
      n: 512,
      q: 3329,
      method,
    })),
    ...['auto', 'kred', 'montgomery', 'lazy'].map((method) => ({ n: 32, q: 12289, method })),
    ...[
      65537,
      ...around(30, 32),
      around(50, 32)[0],
      around(62, 32)[0],
      around(64, 32)[0],
      around(31, 32)[0],
      2n ** 64n,
    ].map((q) => ({ n: 32, q })),
    { n: 32, q: GOLDILOCKS, method: 'montgomery' },
    ...[12289, BABY_BEAR, 8192].map((q) => ({ n: 150, q })),
    { n: 21, q: 5000 },
  ];

  test.for(rings)('n = $n, q = $q, $method', (options) => {
    const ring = createRing({ ...options, modulo: 'x^n+1' });
    const [a, b, c] = [1, 2, 3].map(() => random(resultType(ring.q), ring.n));
    const [ab, bc] = [product(a, b, ring), product(b, c, ring)];
    for (const [left, right] of [
      [ring.prepare(a), b],
      [a, ring.prepare(b)],
      [ring.prepare(a), ring.prepare(b)],
    ]) {
      expect(firstDifference(ring.multiply(left, right), ab)).toBe(-1);
      expect(
        firstDifference(
          ring.dot([left, c], [right, b]),
          ab.map((value, i) => mod(value + bc[i], ring.q)),
        ),
      ).toBe(-1);
    }

    const terms = ring.n > 32 ? 40 : 1000;
    for (const factor of [a, new Int8Array(ring.n).fill(-1)]) {
      const list = new Array(terms).fill(ring.prepare(factor));
      const expected = product(factor, factor, ring).map((value) =>
        mod(value * BigInt(terms), ring.q),
      );
      expect(firstDifference(ring.dot(list, list), expected)).toBe(-1);
    }
    expect(ring.dot([], [], a.slice())).toEqual(new (resultType(ring.q))(ring.n));
  });
});

describe('large n', () => {
  const slow = backend() === 'js';

  test.for([12289, 998244353, around(50, 2 ** 15)[0], prime59, 2n ** 64n])(
    'q = %s, by Kronecker substitution',
    (q) => {
      const ring = createRing({ n: 2 ** 14, q, modulo: 'x^n+1' });
      const [a, b] = [1, 2].map(() => random(resultType(q), ring.n));
      expect(firstDifference(ring.multiply(a, b), product(a, b, ring))).toBe(-1);
    },
  );

  test('the longest ring, at a root of x^n+1', () => {
    const [n, q] = [slow ? 2 ** 17 : 2 ** 20, 998244353n];
    const [a, b] = [1, 2].map(() => random(Uint32Array, n));
    const x = power(3n, (q - 1n) / BigInt(2 * n), q);
    const result = createRing({ n, q: Number(q), modulo: 'x^n+1' }).multiply(a, b);
    expect(evaluate(result, x, q)).toBe((evaluate(a, x, q) * evaluate(b, x, q)) % q);
  });

  test('the widest integer product, by its closed form', () => {
    const ring = createRing({ n: slow ? 2 ** 15 : 2 ** 20, q: 2n ** 64n - 1n, modulo: 'x^n+1' });
    const minusOnes = new Int8Array(ring.n).fill(-1);
    const result = ring.multiply(minusOnes, minusOnes);
    // Coefficient i is 2i + 2 - n. Modulo 2^64 - 1, a negative one is stored as a signed word 1 less.
    const expected = (i) => 2 * i + 2 - ring.n - Number(2 * i + 2 < ring.n);
    const signed = new BigInt64Array(result.buffer);
    expect(signed.findIndex((value, i) => Number(value) !== expected(i))).toBe(-1);
  });

  test.skipIf(slow)('the longest sum that five primes hold, and one term more', () => {
    const ring = createRing({ n: 2 ** 16, q: 2n ** 64n, modulo: 'x^n+1' });
    const minusOnes = ring.prepare(new Int8Array(ring.n).fill(-1));
    for (const terms of [17, 18]) {
      const list = new Array(terms).fill(minusOnes);
      const wrong = (value, i) =>
        value !== BigInt.asUintN(64, BigInt(terms * (2 * i + 2 - ring.n)));
      expect(ring.dot(list, list).findIndex(wrong)).toBe(-1);
    }
  });

  test('a long convolution, with a sparse factor', () => {
    const ring = { n: slow ? 2 ** 14 : 2 ** 18, q: 2 ** 32 - 5 };
    const [a, b] = [random(Uint32Array, ring.n), new Int8Array(ring.n)];
    [b[0], b[ring.n - 1]] = [3, -1];
    const at = (i) => (i >= 0 && i < ring.n ? a[i] : 0);
    const expected = (i) => (3 * at(i) - at(i - ring.n + 1) + 2 * ring.q) % ring.q;
    const result = convolve(a, b, ring.q);
    expect(result).toHaveLength(2 * ring.n - 1);
    expect(result.findIndex((value, i) => value !== expected(i))).toBe(-1);
  });
});
