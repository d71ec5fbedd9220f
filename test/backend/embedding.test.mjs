/** How the modules are carried: as text, and as JavaScript. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { decode } from '../../dist/esm/backend/decode.js';
import { encode } from '../../tools/bundle/encode.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';
import { modules } from '../../tools/bindings/table.mjs';

const wasmOf = (name) => readFileSync(fromRoot(`wasm/modules/${name}.wasm`));
const expectSame = (actual, expected) => expect(Buffer.compare(actual, expected)).toBe(0);

test.for(modules.map(({ name }) => name))('%s comes back from both builds', async (name) => {
  const { default: code } = await import(`../../dist/esm/code/${name}.web.js`);
  expectSame(code.wasm(), wasmOf(name));
  const text = createRequire(import.meta.url)(`../../dist/node/code/${name}.wasm.cjs`);
  expectSame(decode(text), wasmOf(name));
});

test('every pair of bytes is encoded as ASCII, and comes back', () => {
  const pairs = new Uint8Array(Uint16Array.from({ length: 65536 }, (_, i) => i).buffer);
  const text = encode(pairs);
  expect(/[^#%'-~]/.exec(text)).toBeNull();
  expectSame(decode(text), pairs);
});

test.for(['ringkex.min.js', 'ringkex-with-fallback.min.js'])(
  '%s can stand in a script tag',
  (file) => {
    expect(
      /<\/script|<!--/i.exec(readFileSync(fromRoot('dist', file), 'utf8'))?.[0],
    ).toBeUndefined();
  },
);

test('as in WASM, an access outside the memory of a js module throws', async () => {
  const { exports } = (await import('../../dist/esm/code/codec.js-module.js')).default();
  const at = exports.__heap_base.value;
  expect(exports.rk_compare_bytes(200, at, at + 200)).toBe(0);
  expect(() => exports.rk_compare_bytes(200, at, -1000)).toThrow(RangeError);
});

// V8 leaves a function of more than 60 kB of bytecode to its baseline compiler, which is some 50
// times slower. One of 35,000 characters was optimised, and one of 72,000 was not.
test.for(modules.map(({ name }) => name))(
  'no function of %s.js is too long to optimise',
  (name) => {
    const functions = readFileSync(fromRoot(`wasm/modules/${name}.js`), 'utf8').split(
      /\bfunction\s/,
    );
    expect(Math.max(...functions.map(({ length }) => length))).toBeLessThan(40_000);
  },
);
