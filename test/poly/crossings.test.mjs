/** Counts an operation's calls of the core. They are the same on every backend, and WASM's can be intercepted. */
import { expect, test } from 'vitest';
import { capture } from '../../tools/lib/project.mjs';

const PROGRAM = `
import { load } from './support/library.mjs';
import { interceptWasm } from './support/workload/intercept.mjs';

const calls = [];
interceptWasm(({ name }) => calls.push(name));
const ring = load('ringkex/poly').createRing({ n: 256, q: 8380417, modulo: 'x^n+1' });
const factors = [ring.prepare([2]), new Int8Array(255), new Uint32Array(256), [1]];
calls.length = 0;
ring.dot(factors, factors);
console.log(calls.join());
`;

test('dot makes one call, whatever its factors are', async () => {
  const env = { ...process.env, RINGKEX_BACKEND: 'wasm' };
  const output = await capture(process.execPath, ['--input-type=module', '-e', PROGRAM], { env });
  expect(output.trim()).toBe('polyDot');
});
