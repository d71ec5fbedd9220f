/** A `SharedArrayBuffer` that is sent or cloned is a new object over the same memory. */
import { createRing, createRnsRing, findNttPrimes } from 'ringkex/poly';
import { expect, test } from 'vitest';

const [n, modulo] = [8, 'x^n+1'];

test('decompose may write over its input through another such object', () => {
  const ring = createRing({ n, q: 2 ** 32, modulo });
  const a = new Uint32Array(new SharedArrayBuffer(4 * n)).fill(0x12345678);
  const options = { bits: 8, levels: 2 };
  const expected = ring.decompose(a, options);
  const out = [structuredClone(a.buffer), new SharedArrayBuffer(4 * n)].map(
    (x) => new Int32Array(x),
  );
  expect(ring.decompose(a, options, out)).toEqual(expected);
});

test('so may an RNS ring', () => {
  const ring = createRnsRing({ n, modulo, moduli: findNttPrimes({ bits: 50, n, count: 2 }) });
  const a = new BigUint64Array(new SharedArrayBuffer(24 * n), 0, 2 * n).fill(5n, 0, n);
  const expected = ring.add(a, a);
  const out = new BigUint64Array(structuredClone(a.buffer), 8 * n, 2 * n);
  expect([...ring.add(a, a, out)]).toEqual([...expected]);
});
