import { createRing, findNttPrimes } from 'ringkex/poly';
import { expect, test } from 'vitest';
import { BABY_BEAR, GOLDILOCKS } from '../../support/poly/rings.mjs';

/** Primes of each width with the roots for n = 64, so that longer rings lack some or all. */
const MODULI = [
  ...[14, 20, 30, 31, 32, 40, 50, 59, 62, 64].map((bits) => findNttPrimes({ bits, n: 64 })[0]),
  ...[3329, 12289, 8380417, BABY_BEAR, GOLDILOCKS, 8192, 2n ** 64n],
];

test.for(['x^n+1', 'x^n-1'])("a plan's method gives that plan again, modulo %s", (modulo) => {
  for (const q of MODULI) {
    for (const n of [1, 3, 64, 100, 128, 256, 512, 701, 4096]) {
      const { plan } = createRing({ n, q, modulo });
      expect(createRing({ n, q, modulo, method: plan.method }).plan, `${n}, ${q}`).toEqual(plan);
    }
  }
});

test('primes up to 2^31 take one transform in 32-bit lanes', () => {
  for (const q of [BABY_BEAR, 2 ** 31 - 2 ** 24 + 1]) {
    const { plan } = createRing({ n: 1024, q, modulo: 'x^n+1' });
    expect(plan).toMatchObject({ method: 'shoup', laneBits: 32, primes: 1, rounds: 0 });
  }
});
