/** `shift`, against BigInt arithmetic. */
import { createRing } from 'ringkex/poly';
import { expect, test } from 'vitest';
import { thrown } from '../../support/data.mjs';
import { big, fold, generator, mod } from '../../support/poly/oracle.mjs';
import { NAMED_RINGS } from '../../support/poly/rings.mjs';
import { SIGNS, everyRing, expectEqual, inputsOf, productOf, rnsRings } from './cases.mjs';

const random = generator('shift');

function shifted(a, k, ring) {
  const terms = new Array(2 * ring.n).fill(0n);
  big(a).forEach((value, i) => (terms[Number(mod(BigInt(i) + BigInt(k), 2 * ring.n))] = value));
  return fold(terms, ring);
}

test('multiplies any input by x^k, for a k of any size and sign', () => {
  const powers = [1, -1, 0, 29, -(2 ** 53 - 1), 19n ** 30n, -(7n ** 40n)];
  for (const ring of everyRing(5)) {
    for (const [i, a] of inputsOf(ring).entries()) {
      const k = powers[i % powers.length];
      expectEqual(ring.shift(a, k), shifted(a, k, ring), ring);
    }
  }
});

test.for(SIGNS)('takes every k, in %s', (modulo) => {
  for (const q of [3329, 2 ** 32, 2n ** 64n - 59n]) {
    for (const n of [1, 2, 19]) {
      const [ring, a] = [createRing({ n, q, modulo }), random(Int32Array, n).fill(0, 1, 2)];
      for (let k = -2 * n - 1; k <= 2 * n + 1; k++)
        expectEqual(ring.shift(a, k), shifted(a, k, ring), ring);
    }
  }
});

test('works in the named rings and the longest', () => {
  const longest = { n: 2 ** 20, q: 2 ** 32, modulo: 'x^n+1' };
  for (const ring of Object.values(NAMED_RINGS).map(createRing)) {
    const a = random(Int32Array, ring.n);
    expectEqual(ring.shift(a, 201), shifted(a, 201, ring), ring);
  }
  const result = createRing(longest).shift([1, 2], -1);
  expect([result[0], result.indexOf(2 ** 32 - 1)]).toEqual([2, longest.n - 1]);
});

test('works in an RNS ring', () => {
  for (const rns of rnsRings(33)) {
    const whole = { n: rns.n, q: productOf(rns.moduli), modulo: rns.modulo };
    const integers = big(random(BigInt64Array, rns.n)).map((value) => value ** 3n);
    for (const k of [0, 7, -7, 33]) {
      const result = rns.shift(rns.fromCoefficients(integers), k);
      expectEqual(rns.toBigInts(result), shifted(integers, k, whole), whole);
    }
  }
});

test.for([undefined, 0.5, '1', 2 ** 53, NaN])('refuses k = %s', (k) => {
  const ring = createRing({ n: 4, q: 17, modulo: 'x^n+1' });
  expect(thrown(() => ring.shift([1], k)).code).toBe('INVALID_TYPE');
});
