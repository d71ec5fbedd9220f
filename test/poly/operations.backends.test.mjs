/** The operations besides products and natural transforms, against BigInt arithmetic. */
import { backend } from 'ringkex';
import { createRing, createRnsRing, findNttPrimes } from 'ringkex/poly';
import { describe, expect, test } from 'vitest';
import { thrown } from '../../support/data.mjs';
import {
  asResult,
  big,
  centred,
  generator,
  mod,
  product,
  resultType,
  substitute,
} from '../../support/poly/oracle.mjs';
import { GOLDILOCKS } from '../../support/poly/rings.mjs';
import {
  KINDS,
  MODULI,
  SIGNS,
  edgesOf,
  everyRing,
  expectEqual,
  inputsOf,
  padded,
  prime,
  productOf,
  residuesIn,
} from './cases.mjs';

const random = generator('operations');

test('pointwise multiplies entries', () => {
  for (const q of MODULI) {
    const ring = createRing({ n: 67, q, modulo: 'x^n-1' });
    const inputs = inputsOf(ring);
    for (const [i, a] of inputs.entries()) {
      const b = inputs[(2 * i + 2) % inputs.length];
      const right = padded(b, ring.n);
      const expected = padded(a, ring.n).map((value, j) => mod(value * right[j], q));
      expectEqual(ring.pointwise(a, b), expected, ring);
    }
  }
});

test('scale multiplies by an integer of any size and sign', () => {
  for (const ring of everyRing()) {
    const factors = [...edgesOf(BigInt(ring.q)), -1, 2 ** 53 - 1, -(7n ** 99n), BigInt(ring.q)];
    for (const [i, a] of inputsOf(ring).entries()) {
      for (const c of [factors[i], random(BigInt64Array, 1)[0]]) {
        const expected = padded(a, ring.n).map((value) => mod(value * BigInt(c), ring.q));
        expectEqual(ring.scale(a, c), expected, ring);
      }
    }
  }
});

test('automorphism substitutes x^k', () => {
  const powers = [1, -1, 3 ** 7, -17, 19n ** 30n];
  for (const ring of everyRing()) {
    for (const [i, a] of inputsOf(ring).entries()) {
      const k = ring.n % 3 ? powers[i % powers.length] : -17;
      expectEqual(ring.automorphism(a, k), substitute(a, k, ring), ring);
    }
  }
});

test.for(SIGNS)(
  'automorphism takes just the k that are coprime to the order of x, in %s',
  (modulo) => {
    const gcd = (a, b) => (b ? gcd(b, a % b) : Math.abs(a));
    for (const n of [1, 2, 9, 12, 32]) {
      const [ring, a] = [createRing({ n, q: 3329, modulo }), random(Int16Array, n)];
      for (let k = -n; k <= 2 * n + 1; k++) {
        if (gcd(k, modulo === 'x^n+1' ? 2 * n : n) === 1)
          expectEqual(ring.automorphism(a, k), substitute(a, k, ring), ring);
        else expect(thrown(() => ring.automorphism(a, k)).code).toBe('INVALID_PARAMETER');
      }
    }
  },
);

describe.for(SIGNS)('inverse in %s', (modulo) => {
  const primes = [
    998244353,
    2013265921,
    Number(prime(32)),
    ...[49, 62, 64].map((bits) => prime(bits)),
  ];
  const rings = [
    ...[...primes, GOLDILOCKS].flatMap((q) => [1, 2, 32, 128].map((n) => ({ n, q }))),
    ...[3, 48].map((n) => ({ n, q: prime(59) })),
    { n: 701, q: prime(31, 701) },
    { n: 2048, q: 998244353, order: 'bit-reversed' },
    ...['kred', 'plantard', 'iptntt', 'crt'].map((method) => ({ n: 4, q: 12289, method })),
  ].map((options) => createRing({ ...options, modulo }));

  test('gives the polynomial whose product is 1', () => {
    for (const [i, ring] of rings.entries()) {
      const a = random(KINDS[i % KINDS.length], ring.n);
      expectEqual(product(a, ring.inverse(a), ring), padded([1], ring.n), ring);
    }
  });

  test('is NOT_INVERTIBLE if any one value is zero, and leaves out as it was', () => {
    for (const ring of rings) {
      for (const at of [0, ring.n >> 1, ring.n - 1]) {
        const a = ring.intt(new Uint8Array(ring.n).fill(3).fill(0, at, at + 1));
        const before = a.slice();
        expect(thrown(() => ring.inverse(a, a)).code).toBe('NOT_INVERTIBLE');
        expectEqual(a, before, ring);
      }
    }
  });
});

test('inverse finds every unit of the smallest rings', () => {
  expect(createRing({ n: 1, q: 2, modulo: 'x^n-1' }).inverse([1])).toEqual(Uint32Array.of(1));
  const ring = createRing({ n: 2, q: 5, modulo: 'x^n+1' });
  const all = Array.from({ length: 25 }, (_, i) => [i % 5, Math.floor(i / 5)]);
  for (const a of all) {
    const expected = all.find((b) => product(a, b, ring).join() === '1,0');
    if (expected) expect([...ring.inverse(a)]).toEqual(expected);
    else expect(thrown(() => ring.inverse(a)).code).toBe('NOT_INVERTIBLE');
  }
});

test.for(SIGNS)('bit-reversed order permutes the natural one, in %s', (modulo) => {
  const reversal = (j, n) => (n > 1 ? (j % 2) * (n / 2) + reversal(j >> 1, n / 2) : 0);
  for (const q of [12289, 12289n, 998244353, 2013265921, prime(49), prime(59), GOLDILOCKS]) {
    for (const n of [1, 2, 4, 8, 16, 32, 64, 1024, 2048]) {
      const [natural, ring] = ['natural', 'bit-reversed'].map((order) =>
        createRing({ n, q, modulo, order }),
      );
      const a = random(Int32Array, n);
      const [values, reversed] = [natural.ntt(a), ring.ntt(a)];
      expectEqual(
        reversed,
        values.map((_, j) => values[reversal(j, n)]),
        ring,
      );
      expectEqual(ring.intt(reversed), natural.add(a, []), ring);
    }
  }
});

test.for([998244353, GOLDILOCKS])('a long ntt puts every value in its place, q = %s', (q) => {
  const ring = createRing({ n: 2 ** 15, q, modulo: 'x^n-1' });
  const powers = [1n];
  while (powers.length < ring.n) powers.push((powers.at(-1) * BigInt(ring.root)) % BigInt(q));
  expectEqual(ring.ntt([0, 1]), powers, ring);
  expectEqual(ring.intt(asResult(powers, q)), padded([0, 1], ring.n), ring);
});

describe('convert', () => {
  const [n, modulo] = [33, 'x^n-1'];
  const primes = (bits, count) => findNttPrimes({ bits, n, count });
  const rnsOf = (moduli) => createRnsRing({ n, moduli, modulo });
  const BASES = [
    [67n],
    primes(62, 1),
    primes(54, 4),
    [...primes(62, 2), 199n, 67n, ...primes(31, 2)],
  ];
  const targets = [...MODULI.map((q) => createRing({ n, q, modulo })), ...BASES.map(rnsOf)];

  /** The ends of [-Q/2, Q/2), their neighbours, and others from all over it. */
  function integersOf(whole, count = n) {
    const edges = edgesOf(whole);
    const any = () => random(BigUint64Array, 66).reduce((all, word) => (all << 64n) + word);
    return Array.from({ length: count }, (_, i) => centred(edges[i] ?? any(), whole));
  }

  test('lifts an RNS element exactly, into any ring', () => {
    for (const moduli of BASES) {
      const [rns, integers] = [rnsOf(moduli), integersOf(productOf(moduli))];
      // Entries need not be reduced.
      const element = BigUint64Array.from(
        residuesIn(rns, integers),
        (value, i) => value + BigInt(i % 4) * moduli[Math.floor(i / n)],
      );
      for (const target of targets)
        expectEqual(rns.convert(element, target), residuesIn(target, integers), target);
    }
  });

  test('takes the most primes, and an even product', () => {
    const evenRing = createRnsRing({ n: 1, moduli: [3n, 2n, 5n], modulo });
    const byte = createRing({ n: 1, q: 256, modulo });
    for (let value = -15; value < 15; value++)
      expect(byte.center(evenRing.convert(evenRing.fromCoefficients([value]), byte))[0]).toBe(
        value,
      );
    const [rns, target] = [62, 61].map((bits) => rnsOf(primes(bits, 64)));
    const integers = integersOf(productOf(rns.moduli));
    expectEqual(
      rns.convert(rns.fromCoefficients(integers), target),
      residuesIn(target, integers),
      target,
    );
  });

  test('lifts a polynomial of a Ring too', () => {
    for (const [i, q] of MODULI.entries()) {
      const ring = createRing({ n, q, modulo });
      for (const [j, a] of inputsOf(ring).entries()) {
        const target = targets[(i + 7 * j) % targets.length];
        const integers = padded(a, n).map((value) => centred(value, q));
        expectEqual(ring.convert(a, target), residuesIn(target, integers), ring);
      }
    }
  });

  test('writes to an out that overlaps its input', () => {
    const [rns, target] = [rnsOf(BASES[2]), rnsOf(BASES[3])];
    const memory = random(BigUint64Array, 7 * n);
    const [a, out] = [memory.subarray(n + 1, 5 * n + 1), memory.subarray(0, 6 * n)];
    const expected = rns.convert(a, target);
    expect(rns.convert(a, target, out)).toBe(out);
    expect(out).toEqual(expected);
  });
});

describe.for(SIGNS)('an RNS ring in %s', (modulo) => {
  const moduli = [998244353n, prime(49), prime(62)];
  const q = productOf(moduli);

  test.for([{ n: 1 }, { n: 64 }, { n: 64, order: 'bit-reversed' }])(
    'has each operation, %o',
    (options) => {
      const [rns, whole] = [
        createRnsRing({ ...options, moduli, modulo }),
        { n: options.n, q, modulo },
      ];
      const [x, y] = [1, 2].map(() =>
        big(random(BigInt64Array, rns.n)).map((value) => value ** 3n),
      );
      const [a, b] = [x, y].map(rns.fromCoefficients);
      const expectValue = (element, values) => expectEqual(rns.toBigInts(element), values, whole);
      expectValue(
        rns.scale(a, -(10n ** 60n)),
        x.map((value) => mod(value * -(10n ** 60n), q)),
      );
      expectValue(
        rns.pointwise(a, b),
        x.map((value, i) => mod(value * y[i], q)),
      );
      expectValue(rns.automorphism(a, -5), substitute(x, -5, whole));
      expectValue(rns.intt(rns.pointwise(rns.ntt(a), rns.ntt(b))), product(x, y, whole));
      expect(product(x, rns.toBigInts(rns.inverse(a)), whole)).toEqual(padded([1], rns.n));
      const first = createRing({ ...options, q: moduli[0], modulo });
      expect(rns.ntt(a).slice(0, rns.n)).toEqual(first.ntt(x));
    },
  );

  test('leaves out as it was when only the last prime has no inverse', () => {
    const rns = createRnsRing({ n: 8, moduli, modulo });
    const a = rns.fromCoefficients([moduli.at(-1)]);
    for (const out of [a, a.slice()]) {
      expect(thrown(() => rns.inverse(a, out)).code).toBe('NOT_INVERTIBLE');
      expect(out).toEqual(rns.fromCoefficients([moduli.at(-1)]));
    }
  });
});

describe('dot', () => {
  const modulo = 'x^n+1';

  test.for([
    [4, 3329, 2049],
    [1024, 2n ** 64n, 70],
    [2 ** 17, 998244353n, 8],
  ])('carries its sum between calls, n = %i and q = %s', ([n, q, terms], context) => {
    if (backend() === 'js' && n > 4) context.skip('it shares its bindings with WASM');
    const ring = createRing({ n, q, modulo });
    const [a, b] = [1, 2].map(() => random(resultType(q), n));
    const [as, bs] = [a, ring.prepare(b)].map((factor) => new Array(terms).fill(factor));
    const expected = ring.add(ring.scale(ring.multiply(a, b), terms), [6]);
    expectEqual(ring.dot([[2], ...as], [[3], ...bs]), expected, ring);
  });
});

test('a prepared polynomial is disposable', () => {
  const ring = createRing({ n: 4, q: 17, modulo: 'x^n+1' });
  const prepared = ring.prepare([1]);
  prepared[Symbol.dispose]();
  expect(thrown(() => ring.dot([prepared], [[1]])).code).toBe('DESTROYED');
});
