import { readFileSync } from 'node:fs';
import { createRing, createRnsRing, findNttPrimes } from 'ringkex/poly';
import { describe, expect, test } from 'vitest';
import { thrown } from '../../support/data.mjs';
import { big, generator, power } from '../../support/poly/oracle.mjs';
import { BABY_BEAR, GOLDILOCKS } from '../../support/poly/rings.mjs';

const random = generator('roots');
const cyclic = (n, q, options) => createRing({ n, q, modulo: 'x^n-1', ...options });
const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

/** The smallest number of this order modulo a small prime, by trying each. */
function smallestOfOrder(order, q) {
  for (let x = 1; ; x++) {
    let found = 1;
    for (let y = x; y !== 1; y = (y * x) % q) found++;
    if (found === order) return x;
  }
}

describe('the default root of x^n-1', () => {
  test.for([
    [998244353, 3n, [7, 17, 28]],
    [BABY_BEAR, 31n, [3, 5, 60]],
    [GOLDILOCKS, 7n, [3, 257, 1020]],
  ])('modulo %s is a power of %s', ([q, g, otherSizes]) => {
    for (const n of [...Array.from({ length: 21 }, (_, i) => 2 ** i), ...otherSizes]) {
      const expected = power(g, (BigInt(q) - 1n) / BigInt(n), BigInt(q));
      expect(BigInt(cyclic(n, q).root), `n = ${n}`).toBe(expected);
    }
  });

  test('comes from the smallest generator, for every prime below 500', () => {
    const primes = [];
    for (let q = 2; q < 500; q++) if (primes.every((p) => q % p)) primes.push(q);
    expect(primes.map((q) => cyclic(q - 1, q).root)).toEqual(
      primes.map((q) => smallestOfOrder(q - 1, q)),
    );
  });

  // The generators are from sympy's primitive_root. In the last two rows, a smaller number would
  // pass for a generator if a factor above 256 were missed.
  test.for([
    ['a multiple of two 31-bit primes', 4, 14505218475702319397n, 2n],
    ['a multiple of the square of a 30-bit prime', 12, 11337958757440618573n, 2n],
    ['a multiple of three primes just above 256', 16, 77557616753n, 5n],
    ['a multiple of the cube of such a prime', 16, 116320873633n, 10n],
  ])('is found when q - 1 is %s', ([, n, q, g]) => {
    expect(cyclic(n, q).root).toBe(power(g, (q - 1n) / BigInt(n), q));
  });

  test("gives sympy's transform", () => {
    expect(cyclic(4, 998244353).ntt([1, 2, 3, 4]).join()).toBe('10,173167434,998244351,825076915');
  });

  test.for([998244353, BABY_BEAR, GOLDILOCKS])('lets a larger ring extend values, q = %s', (q) => {
    const sizes = Array.from({ length: 12 }, (_, i) => [2 ** i, 2]);
    for (const [n, blowup] of [...sizes, ...(q === 998244353 ? [[7, 4]] : [[5, 3]]), [4, 8]]) {
      const [small, large] = [cyclic(n, q), cyclic(n * blowup, q)];
      const values = small.add(random(Int32Array, n), []);
      const extended = large.ntt(small.intt(values));
      expect(extended.filter((_, j) => j % blowup === 0).join(), `n = ${n}`).toBe(values.join());
    }
  });

  test('lets a larger RNS ring extend values', () => {
    const moduli = [998244353n, ...findNttPrimes({ bits: 59, n: 64, count: 2 })];
    const [small, large] = [32, 64].map((n) => createRnsRing({ n, moduli, modulo: 'x^n-1' }));
    const values = small.fromCoefficients(random(BigInt64Array, 32));
    const extended = large.ntt(large.fromCoefficients(small.toBigInts(small.intt(values))));
    expect(extended.filter((_, j) => j % 2 === 0)).toEqual(values);
  });
});

test("the default root of x^n+1 is the smallest, which is NewHope's and ML-DSA's", () => {
  const rootOf = (n, q) => createRing({ n, q, modulo: 'x^n+1' }).root;
  for (const [n, q] of [
    [1, 3],
    [3, 7],
    [6, 13],
    [8, 17],
    [15, 61],
    [128, 3329],
  ]) {
    expect(rootOf(n, q)).toBe(smallestOfOrder(2 * n, q));
  }
  expect([rootOf(1024, 12289), rootOf(256, 8380417)]).toEqual([7, 1753]);
});

test('products, inverses, automorphisms and plans do not depend on the root', () => {
  const [usual, other] = [cyclic(8, 97), cyclic(8, 97, { root: 33 })];
  const a = [3, 1, 4, 1, 5, 9, 2, 7];
  const results = (ring) => [
    ring.multiply(usual.prepare(a), other.prepare(a)),
    ring.inverse(a),
    ring.automorphism(a, 3),
    ring.plan,
  ];
  expect(results(other)).toEqual(results(usual));
  expect(other.ntt(a)).not.toEqual(usual.ntt(a));
});

describe('the option roots', () => {
  const LATTIGO = { n: 4, moduli: [17n, 41n], modulo: 'x^n+1' };

  test.for([
    { roots: [9, 27] },
    { roots: BigUint64Array.of(9n, 27n) },
    { roots: [-8n, 68], order: 'bit-reversed' },
  ])('gives each prime the transform of a Ring with its root, %#', (options) => {
    const rns = createRnsRing({ ...LATTIGO, ...options });
    const a = [1, -2, 3, 40];
    const { order } = options;
    const expected = [
      [17, 9],
      [41, 27],
    ].flatMap(([q, root]) => big(createRing({ n: 4, q, modulo: 'x^n+1', root, order }).ntt(a)));
    expect(rns.roots).toEqual([9n, 27n]);
    expect([...rns.ntt(rns.fromCoefficients(a))]).toEqual(expected);
    expect(rns.intt(BigUint64Array.from(expected))).toEqual(rns.fromCoefficients(a));
  });

  test.for([
    [9, /^roots must be an array/],
    [null, /^roots must be an array/],
    [[9], /each of the 2 moduli, got 1/],
    [[9, 27, 3], /each of the 2 moduli, got 3/],
    [[27, 9], /^roots\[0\] must have order exactly 8 modulo 17/],
    [[9, undefined], /^roots\[1\] must have order exactly 8 modulo 41, as 3 has, got undefined/],
  ])('refuses %j', ([roots, message]) => {
    expect(thrown(() => createRnsRing({ ...LATTIGO, roots }))).toMatchObject({
      code: 'INVALID_PARAMETER',
      message: expect.stringMatching(message),
    });
  });
});

describe("the changelog's step reads a transform that version 0.2.0 stored", () => {
  const stored = JSON.parse(read('transforms-0.2.0.json'));
  const coefficients = (n) => Array.from({ length: n }, (_, i) => BigInt(i * i + 1));
  const snippet = read('../../CHANGELOG.md')
    .split('```')
    .find((block) => block.includes('function oldRoot'))
    .replace(/^js$|^import .*$/gm, '');
  const oldRoot = new Function('createRing', 'console', `${snippet}; return oldRoot;`)(createRing, {
    log() {},
  });

  test.for(stored.rings)('n = $n, q = $q', ({ n, q: digits, order, values }) => {
    const q = Number(digits) < 2 ** 32 ? Number(digits) : BigInt(digits);
    const ring = cyclic(n, q, { order, root: oldRoot(n, q) });
    expect(ring.intt(big(values.split(' ')))).toEqual(ring.add(coefficients(n), []));
  });

  test('in an RNS ring', () => {
    const { n, values } = stored.rns;
    const moduli = big(stored.rns.moduli);
    const roots = moduli.map((q) => oldRoot(n, q));
    const rns = createRnsRing({ n, moduli, modulo: 'x^n-1', roots });
    expect(rns.toBigInts(rns.intt(BigUint64Array.from(values.split(' '))))).toEqual(
      coefficients(n),
    );
  });
});
