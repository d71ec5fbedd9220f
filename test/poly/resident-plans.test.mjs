/** In WASM a plan stays in linear memory, within the limit of the cache. */
import { expect, test } from 'vitest';
import { load } from '../../support/library.mjs';
import { interceptWasm } from '../../support/workload/intercept.mjs';

process.env.RINGKEX_BACKEND = 'wasm';

let last;
let plansBuilt = 0;
interceptWasm(({ name }, seen) => {
  last = seen;
  if (name === 'polyPlan') plansBuilt++;
});
const { createRing } = load('ringkex/poly');
const modulo = 'x^n+1';

test('a call does not copy its plan in', () => {
  const ring = createRing({ n: 64, q: 8380417, modulo });
  const square = () => ring.multiply([1, 1], [1, 1]).slice(0, 3).join();
  expect(square()).toBe('1,2,1');
  const { at, length } = last.places[3];
  const plan = new Uint8Array(last.memory.buffer, at, length);
  const saved = plan.slice();
  plan.fill(0);
  expect(square()).not.toBe('1,2,1');
  plan.set(saved);
  expect(square()).toBe('1,2,1');
});

test('rings with more tables than the cache holds stay right, and memory stays within it', () => {
  const rings = Array.from({ length: 90 }, (_, i) =>
    createRing({ n: 2 ** [15, 9, 16, 13][i % 4], q: 2 ** 31 + 2 * i, modulo }),
  );
  const total = rings.reduce((sum, { plan }) => sum + plan.tableBytes, 0);
  expect(total).toBeGreaterThan(96 * 2 ** 20);
  plansBuilt = 0;
  for (const { n, q, multiply } of [...rings, ...rings.toReversed()]) {
    const b = new Int8Array(n).fill(5, -1);
    const product = multiply([0, 7], b);
    expect([product[0], product.findLastIndex(Boolean)]).toEqual([q - 35, 0]);
  }
  // Some were evicted, and some were not.
  expect(plansBuilt).toBeGreaterThan(rings.length);
  expect(plansBuilt).toBeLessThan(1.6 * rings.length);
  // Beside the cache there is the spare room, and the largest call's arguments.
  expect(last.memory.buffer.byteLength).toBeLessThan(72 * 2 ** 20);
});
