import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { buildModule, findEmscripten } from '../../tools/wasm/toolchain.mjs';
import { TARGETS, buildProgram } from '../lib/c-program.mjs';
import { need } from '../../support/needs.mjs';

const sources = ['test/mlkem/pack.c', 'core-c/mlkem/pack.c', 'core-c/mlkem/tables.c'];
const WIDTHS = [1, 4, 5, 10, 11, 12];

test.for(['portable', 'avx2'])(
  'compression is exact over its whole domain: %s',
  async (target, context) => {
    const run = await buildProgram(context, sources, TARGETS[target]);
    for (const d of WIDTHS) expect(JSON.parse(await run(d)), `d = ${d}`).toEqual([0, 0]);
  },
);

test('compression is exact over its whole domain: SIMD128', async (context) => {
  const emcc = need(context, await findEmscripten(), 'Emscripten');
  const path = await buildModule(emcc, {
    sources,
    exports: ['check_compress', 'check_decompress'],
    stack: 4096,
  });
  const { exports } = (await WebAssembly.instantiate(readFileSync(path))).instance;
  for (const d of WIDTHS) {
    expect([exports.check_compress(d), exports.check_decompress(d)], `d = ${d}`).toEqual([0, 0]);
  }
});
