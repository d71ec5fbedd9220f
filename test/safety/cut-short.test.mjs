/** An engine can end a call between any two steps, with no `finally`. A timeout of node:vm does so. */
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { thrown } from '../../support/data.mjs';
import { load } from '../../support/library.mjs';

process.env.RINGKEX_BACKEND = 'wasm';

let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memory = this.exports.memory ?? memory;
  }
};

const { createRing, createRnsRing, findNttPrimes } = load('ringkex/poly');
const modulo = 'x^n+1';

function cutShort(step) {
  const error = thrown(() => runInNewContext('for (;;) step()', { step }, { timeout: 1 }));
  expect(error.code).toBe('ERR_SCRIPT_EXECUTION_TIMEOUT');
}

test('the next call wipes what such a call left in memory', () => {
  const [ring, small] = [4096, 2].map((n) => createRing({ n, q: 2 ** 32, modulo }));
  const [secret, out] = [new Uint32Array(ring.n).fill(0x5ec2e75e), new Uint32Array(ring.n)];
  ring.shift(secret, 0, out);
  for (let i = 0; i < 200; i++) {
    cutShort(() => ring.shift(secret, 0, out));
    small.add([1], [1]);
    expect(new Uint32Array(memory.buffer).includes(secret[0])).toBe(false);
  }
});

test('a polynomial that is half prepared is refused', () => {
  const n = 1024;
  const ring = createRnsRing({ n, modulo, moduli: findNttPrimes({ bits: 50, n, count: 4 }) });
  const [a, b, one] = [[2], [3], [1]].map((list) => ring.fromCoefficients(list));
  const outcomes = new Set();
  for (let i = 0; i < 20; i++) {
    const prepared = ring.prepare(a);
    cutShort(() => [a, b].forEach((x) => ring.prepare(x, prepared)));
    try {
      outcomes.add(ring.toBigInts(ring.multiply(prepared, one))[0]);
    } catch (error) {
      outcomes.add(error.code);
    }
  }
  expect([2n, 3n, 'DESTROYED']).toEqual(expect.arrayContaining([...outcomes]));
  expect(outcomes).toContain('DESTROYED');
});
