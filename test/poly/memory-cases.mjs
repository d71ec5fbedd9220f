/** Runs the named case for memory.test.mjs, and prints its figure. Needs --expose-gc. */
import assert from 'node:assert/strict';
import { load } from '../../support/library.mjs';

const { createRing, createRnsRing, findNttPrimes } = load('ringkex/poly');
const modulo = 'x^n+1';

function bytesHeld() {
  // Buffers that one collection finds are certain to be freed only by the next.
  globalThis.gc();
  globalThis.gc();
  return process.memoryUsage().arrayBuffers;
}

/** The bytes that `dot` holds when it reads the last of 2,000 terms. */
function heldByDot(ring, term, makeLast, out) {
  let held;
  const terms = new Array(2000).fill(term);
  const last = makeLast(terms, () => (held = bytesHeld()));
  const before = bytesHeld();
  ring.dot(terms, last, out);
  return held - before;
}

/** The bytes that rings hold once each has transformed both ways, at a length that is no power of two. */
function heldByRings(count, primeAt) {
  const n = 49152;
  const primes = findNttPrimes({ bits: 62, n, count });
  const before = bytesHeld();
  const rings = primes.map((_, i) => createRing({ n, q: primes[primeAt(i)], modulo }));
  rings.forEach((ring) => ring.intt(ring.ntt([1])));
  const held = bytesHeld() - before;
  // The first ring's tables may have been dropped by now.
  assert.deepEqual(rings[0].ntt([5]), new BigUint64Array(n).fill(5n));
  return held;
}

const CASES = {
  'RNS dot'() {
    const moduli = findNttPrimes({ bits: 30, n: 16, count: 64 });
    const rns = createRnsRing({ n: 16, moduli, modulo });
    const terms = new Array(6000).fill(rns.fromCoefficients([1]));
    return rns.toBigInts(rns.dot(terms, terms))[0];
  },
  'plain dot'() {
    const ring = createRing({ n: 8192, q: 65537, modulo });
    const withGetter = (terms, get) => terms.with(-1, Object.defineProperty([0], 0, { get }));
    return heldByDot(ring, new Array(8192).fill(1), withGetter);
  },
  'overlapping RNS dot'() {
    const rns = createRnsRing({ n: 2048, moduli: [12289n, 65537n], modulo });
    const memory = new BigUint64Array(4097);
    const withGetter = (terms, measure) =>
      Object.defineProperty([...terms], terms.length - 1, { get: () => measure() && terms[0] });
    return heldByDot(rns, memory.subarray(1), withGetter, memory.subarray(0, -1));
  },
  'equal rings': () => heldByRings(6, () => 0),
  'different rings': () => heldByRings(15, (i) => i),
};

console.log(String(CASES[process.argv[2]]()));
