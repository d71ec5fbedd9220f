/** Prepared polynomials that are filled again. */
import { createRing, createRnsRing, findNttPrimes } from 'ringkex/poly';
import { afterEach, expect, test, vi } from 'vitest';
import { thrown } from '../../support/data.mjs';
import { big, generator, product, resultType } from '../../support/poly/oracle.mjs';
import { GOLDILOCKS } from '../../support/poly/rings.mjs';

const random = generator('prepared');
const modulo = 'x^n+1';

/** One for each route, and a truncated product. */
const RINGS = [
  { n: 64, q: 8380417, modulo },
  { n: 32, q: GOLDILOCKS, modulo },
  { n: 256, q: 3329, modulo },
  { n: 64, q: 2 ** 32, modulo },
  { n: 150, q: 12289, modulo: 'x^n-1' },
  ...['ptntt', 'iptntt', 'karatsuba-ntt'].map((method) => ({ n: 16, q: 12289, modulo, method })),
];

const rns = () =>
  createRnsRing({ n: 8, moduli: findNttPrimes({ bits: 50, n: 8, count: 3 }), modulo });

afterEach(() => vi.unstubAllGlobals());

test.for(RINGS)('prepare overwrites out, at n = $n and q = $q', (options) => {
  const ring = createRing(options);
  const [first, b] = [0, 1].map(() => random(resultType(ring.q), ring.n));
  const prepared = createRing(options).prepare(first);
  // A shorter polynomial must leave nothing of the longer one.
  for (const a of [random(Int32Array, ring.n), random(Int8Array, 3), [5, -1]]) {
    expect(ring.prepare(a, prepared)).toBe(prepared);
    expect(big(ring.multiply(b, prepared))).toEqual(product(a, b, options));
  }
});

test('prepare overwrites out for each prime of an RNS ring', () => {
  const ring = rns();
  const prepared = ring.prepare(ring.fromCoefficients([1, 2, 3]));
  expect(ring.prepare(ring.fromCoefficients([0, 10n ** 30n]), prepared)).toBe(prepared);
  const square = ring.multiply(prepared, ring.fromCoefficients([7]));
  expect(ring.toBigInts(square)).toEqual([0n, 7n * 10n ** 30n, 0n, 0n, 0n, 0n, 0n, 0n]);
});

test('prepare with out makes no array', () => {
  const ring = createRing(RINGS[0]);
  const a = random(Uint32Array, ring.n);
  const prepared = ring.prepare(a);
  let made = 0;
  const construct = (Type, args) => (made++, new Type(...args));
  vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
  ring.prepare(a, prepared);
  expect(made).toBe(0);
  ring.prepare(a);
  expect(made).toBe(1);
});

test('prepare refuses any other out, and a refusal leaves out as it was', () => {
  const ring = createRing(RINGS[0]);
  const [kept, destroyed] = [[2], [3]].map(ring.prepare);
  destroyed.destroy();
  for (const [a, out, code, message] of [
    [[1], destroyed, 'DESTROYED', /^out was destroyed/],
    [[1], createRing(RINGS[3]).prepare([1]), 'INVALID_PARAMETER', /^out must be prepared for/],
    [[1], new Uint32Array(ring.n), 'INVALID_TYPE', /^out must be an earlier result.*Uint32Array/],
    [[1], {}, 'INVALID_TYPE', /^out must be an earlier result/],
    [[0.5], kept, 'INVALID_TYPE', /^a\[0\] must be an integer/],
    [new Int8Array(ring.n + 1), kept, 'INVALID_LENGTH', /^a must have at most/],
    [kept, kept, 'INVALID_TYPE', /only multiply and dot/],
  ]) {
    const error = thrown(() => ring.prepare(a, out));
    expect([error.code, error.message]).toEqual([code, expect.stringMatching(message)]);
  }
  expect(ring.multiply(kept, [1])[0]).toBe(2);
});

test('prepare refuses an out that a getter of a destroys', () => {
  const ring = createRing(RINGS[0]);
  const out = ring.prepare([1]);
  const a = Object.defineProperty([0], 0, { get: () => (out.destroy(), 1) });
  expect(thrown(() => ring.prepare(a, out)).code).toBe('DESTROYED');
});
