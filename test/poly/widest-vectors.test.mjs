/** Rings just long enough for vectors of 512 bits. On any other CPU they run at its own width. */
import { backend } from 'ringkex';
import { createRing, findNttPrimes } from 'ringkex/poly';
import { expect, test } from 'vitest';
import { hasAvx512 } from '../../support/addon.mjs';
import {
  firstDifference,
  generator,
  mod,
  product,
  resultType,
} from '../../support/poly/oracle.mjs';
import { BABY_BEAR, GOLDILOCKS } from '../../support/poly/rings.mjs';

const at512 = backend() === 'native' && hasAvx512();
const random = generator('widest vectors');
const prime = (bits) => findNttPrimes({ bits, n: 1024 })[0];
const widthOf = ({ plan }) => plan.lanes * plan.laneBits;
const modulo = 'x^n+1';

const ARRAYS = [Int8Array, Uint16Array, Int32Array, Uint32Array, BigInt64Array, BigUint64Array];

function checkProduct(ring, a, b) {
  const label = `n = ${ring.n}, q = ${ring.q}, ${a.constructor.name}: ${ring.plan.summary}`;
  expect(firstDifference(ring.multiply(a, b), product(a, b, ring)), label).toBe(-1);
}

/** A modulus and method for each kernel, and the least n that fills eight vectors. */
const KERNELS = [
  [12289, 'barrett', 256],
  [998244353, 'shoup', 128],
  [BABY_BEAR, 'shoup', 128],
  [Number(prime(32)), 'shoup', 64],
  [prime(50), 'shoup', 64],
  ...(backend() === 'native' ? [[prime(50), 'fma', 64]] : []),
  [prime(62), 'shoup', 64],
  [GOLDILOCKS, 'montgomery', 64],
  [prime(64), 'montgomery', 64],
];

test.for(KERNELS)(
  '%s by %s takes 512 bits from n = %i, if the CPU has them',
  ([q, method, least]) => {
    const ringOf = (n) => createRing({ n, q, modulo, method });
    expect([least / 2, least].map((n) => widthOf(ringOf(n)) === 512)).toEqual([false, at512]);
    for (const n of [least, 2 * least, 2 * least - 1, least + 1]) {
      for (const Kind of ARRAYS) checkProduct(ringOf(n), random(Kind, n), random(Kind, n - 3));
      const largest = new (resultType(q))(n).fill(typeof q === 'bigint' ? -1n : -1);
      checkProduct(ringOf(n), largest, largest);
    }
  },
);

test.for(['ptntt', 'iptntt', 'karatsuba-ntt'])('%s works on such parts', (method) => {
  for (const [q, , least] of KERNELS) {
    const n = 4 * least;
    const ring = createRing({ n, q, modulo, method, rounds: 2 });
    expect(widthOf(ring) === 512).toBe(at512);
    checkProduct(ring, random(resultType(q), n), random(resultType(q), n));
  }
});

// Sums of up to 9 terms reach the end of the primes' range at some width, whichever primes are used.
test('crt is exact for every width of q, up to the ends of its range', () => {
  const n = 128;
  const kinds = new Set();
  for (let bits = 2n; bits <= 64n; bits++) {
    const powers = [2n ** bits, 2n ** bits - 1n];
    for (const q of bits > 32 ? powers : [...powers, ...powers.map(Number)]) {
      const ring = createRing({ n, q, modulo, method: 'crt' });
      kinds.add(`${ring.plan.primes} of ${ring.plan.laneBits}`);
      checkProduct(ring, random(resultType(q), n), random(Int32Array, n));
      const minusOnes = ring.prepare(new Int8Array(n).fill(-1));
      for (let terms = 1; terms <= 9; terms++) {
        const list = new Array(terms).fill(minusOnes);
        const expected = Array.from({ length: n }, (_, i) => mod(terms * (2 * i + 2 - n), q));
        expect(firstDifference(ring.dot(list, list), expected), `${terms} modulo ${q}`).toBe(-1);
      }
    }
  }
  for (const primes of [1, 2, 3]) expect(kinds.has(`${primes} of 64`)).toBe(at512);
});

test.for([2 ** 20, 10n ** 12n, 2n ** 64n])('crt modulo %s works for any n', (q) => {
  for (const n of [33, 100, 255]) {
    for (const sign of ['x^n+1', 'x^n-1']) {
      const ring = createRing({ n, q, modulo: sign, method: 'crt' });
      checkProduct(ring, random(resultType(q), n), random(Int8Array, n - 30));
    }
  }
});
