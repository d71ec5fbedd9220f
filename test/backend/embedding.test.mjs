/** How the modules are carried: as text, and as JavaScript. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test, vi } from 'vitest';
import { unpack } from '../../dist/web/backend/unpack.js';
import { pack } from '../../tools/bundle/pack.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';
import { modules } from '../../tools/bindings/table.mjs';
import { SECTION, block, join, list, unsigned } from '../../tools/wasm/binary.mjs';

const wasmOf = (name) => readFileSync(fromRoot(`wasm/modules/${name}.wasm`));
const expectSame = (actual, expected) => expect(Buffer.compare(actual, expected)).toBe(0);

test.for(modules.map(({ name }) => name))('%s comes back from both builds', async (name) => {
  const { default: code } = await import(`../../dist/web/generated/${name}.code.js`);
  expectSame(code.wasm(), wasmOf(name));
  const text = createRequire(import.meta.url)(`../../dist/node/modules/${name}.code.js`);
  expectSame(unpack(text), wasmOf(name));
});

test('a module comes back with no TextEncoder', (context) => {
  vi.stubGlobal('TextEncoder', undefined);
  context.onTestFinished(() => vi.unstubAllGlobals());
  expectSame(unpack(pack(wasmOf('codec'))), wasmOf('codec'));
});

/** Packing reads a module's sections, but does not ask that it be valid. */
const withSection = (id, content) => join([wasmOf('codec').subarray(0, 8), [id], block(content)]);

test('every pair of bytes is packed as ASCII that is safe in a page, and comes back', () => {
  const pairs = new Uint8Array(Uint16Array.from({ length: 65536 }, (_, i) => i).buffer);
  const module = withSection(0, pairs);
  const text = pack(module);
  expect(/[^!&-,0-9?-~]/.exec(text)).toBeNull();
  expectSame(unpack(text), module);
});

test('every local, and offsets that step far in both directions, come back', () => {
  const [GET, LOAD] = [0x20, 0x28];
  const locals = Array.from({ length: 600 }, (_, i) => [GET, ...unsigned((i * i + i) % 307)]);
  const offsets = [0, 1, 0, 127, 128, 16, 16384, 16383, 2 ** 28, 15, 2 ** 28 + 15, 0];
  const loads = offsets.map((offset) => [LOAD, 2, ...unsigned(offset)]);
  const body = block(join([list([]), ...locals, ...loads]));
  const module = withSection(SECTION.code, list([body, body]));
  expectSame(unpack(pack(module)), module);
});

test('as in WASM, an access outside the memory of a translation throws', async () => {
  const { exports } = (await import('../../dist/web/generated/codec.plain.js')).default();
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
