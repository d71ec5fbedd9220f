/** What rings hold and rebuild, by counting: arrays of a plan's size, bytes, and a small heap. */
import { convolve, createRing, createRnsRing, findNttPrimes } from 'ringkex/poly';
import { afterEach, expect, test, vi } from 'vitest';
import { capture } from '../../tools/lib/project.mjs';
import { SHAPE_FACTS_WORDS } from '../../ts/generated/poly.facts.ts';

const modulo = 'x^n+1';
const CACHE_BYTES = 64 * 2 ** 20;

afterEach(() => vi.unstubAllGlobals());

/** How many arrays of this type and length the action makes. */
function arraysMade(type, length, action) {
  let count = 0;
  const construct = (Type, args) => {
    if (args[0] === length) count++;
    return new Type(...args);
  };
  vi.stubGlobal(type, new Proxy(globalThis[type], { construct }));
  action();
  vi.unstubAllGlobals();
  return count;
}

/** Runs a case of memory-cases.mjs in a process with a 64 MB heap, and gives its figure. */
const inChild = async (name) =>
  Number(
    await capture(process.execPath, [
      ...['--expose-gc', '--max-old-space-size=64'],
      ...['test/poly/memory-cases.mjs', name],
    ]),
  );

const n = 2 ** 16;
const primes = findNttPrimes({ bits: 59, n, count: 80 });
const { tableBytes } = createRing({ n, q: primes[0], modulo }).plan;
const FITTING = Math.floor(CACHE_BYTES / tableBytes);

/** The plans built in each of five runs of the action. */
const plansBuilt = (action) =>
  Array.from({ length: 5 }, () => arraysMade('Uint8Array', tableBytes, action));

test.for([0, 1, 9])(
  'with %i primes too many for the cache, about as many plans are rebuilt',
  (over) => {
    const rns = createRnsRing({ n, moduli: primes.slice(0, FITTING + over), modulo });
    const a = rns.fromCoefficients([1]);
    for (const built of plansBuilt(() => rns.multiply(a, a, a)).slice(2)) {
      expect(built).toBeGreaterThanOrEqual(over);
      expect(built).toBeLessThanOrEqual(2 * over);
    }
  },
);

test('a scan of rings that are made anew, with one used in between, rebuilds few plans', () => {
  const use = (q) => createRing({ n, q, modulo }).prepare([1]);
  const scan = () => primes.slice(1, FITTING + 1).forEach((q) => [q, primes[0]].forEach(use));
  expect(Math.max(...plansBuilt(scan).slice(2))).toBeLessThanOrEqual(3);
});

test('tables that are no longer used give way to those that are', () => {
  for (const start of [0, 40, 0]) {
    const rings = primes.slice(start, start + FITTING).map((q) => createRing({ n, q, modulo }));
    expect(plansBuilt(() => rings.forEach((ring) => ring.prepare([1]))).slice(2)).toEqual([
      0, 0, 0,
    ]);
  }
});

test('convolve plans once for each of many moduli', () => {
  const scan = () => {
    for (let q = 1000; q < 1100; q++) convolve([1], [1, 2], q);
  };
  // Each answer of the planner takes an array.
  expect(arraysMade('Uint32Array', SHAPE_FACTS_WORDS, scan)).toBeGreaterThanOrEqual(100);
  expect(arraysMade('Uint32Array', SHAPE_FACTS_WORDS, scan)).toBe(0);
});

test('a long RNS dot fits a small heap', async () => {
  expect(await inChild('RNS dot')).toBe(6000);
});

test.for(['plain dot', 'overlapping RNS dot'])(
  'a long %s keeps no copy of each term',
  async (name) => {
    // The copies would come to over 100 MB.
    expect(await inChild(name)).toBeLessThan(10e6);
  },
);

test('equal rings share the tables of a transform of any length', async () => {
  const held = await inChild('equal rings');
  // One set takes about 5 MB.
  expect(held).toBeGreaterThan(1e6);
  expect(held).toBeLessThan(20e6);
});

test('different rings hold no more of those tables than the cache does', async () => {
  const held = await inChild('different rings');
  expect(held).toBeGreaterThan(CACHE_BYTES / 2);
  expect(held).toBeLessThanOrEqual(CACHE_BYTES);
});
