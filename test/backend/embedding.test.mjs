/** How the modules are carried: as text, and as JavaScript. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { unpack } from '../../dist/web/backend/unpack.js';
import { pack } from '../../tools/bundle/pack.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';
import { modules } from '../../tools/bindings/table.mjs';

test('every pair of bytes is packed as printable ASCII, and comes back', () => {
  const pairs = new Uint8Array(Uint16Array.from({ length: 65536 }, (_, i) => i).buffer);
  const text = pack(pairs);
  expect(/[^!#%&'-~]/.exec(text)).toBeNull();
  expect(Buffer.from(unpack(text)).equals(pairs)).toBe(true);
});

test('every short string of the bytes that are packed specially comes back', () => {
  const special = [0, 0x20, 0x22, 0x23, 0xf0];
  let strings = [[]];
  for (let length = 0; length <= 5; length++) {
    expect(strings.map((bytes) => [...unpack(pack(Uint8Array.from(bytes)))])).toEqual(strings);
    strings = strings.flatMap((bytes) => special.map((byte) => [...bytes, byte]));
  }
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
