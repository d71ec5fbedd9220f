/** Builds probe.c for each field implementation, and passes it records. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SIMD_FLAGS, buildModule, findEmscripten } from '../../tools/wasm/toolchain.mjs';
import { TARGETS, buildProgram } from '../support/c-program.mjs';
import { need } from '../support/needs.mjs';

const SOURCES = ['test/x25519/probe.c', 'core-c/x25519/divide.c'];
/** probe.c includes the curve by the bare name that target.h gives. */
const INCLUDE = '-Icore-c/x25519';
const OPERATIONS = 'mul square scale timesA24 fromBytes ladderStep add double divide'.split(' ');

async function nativeProbe(context, flags) {
  const run = await buildProgram(context, SOURCES, [...flags, INCLUDE]);
  return async (bytes) => {
    const folder = mkdtempSync(join(tmpdir(), 'ringkex-'));
    try {
      writeFileSync(join(folder, 'in'), bytes);
      await run(join(folder, 'in'), join(folder, 'out'));
      return new Uint8Array(readFileSync(join(folder, 'out')));
    } finally {
      rmSync(folder, { recursive: true });
    }
  };
}

async function wasmProbe(context) {
  const emcc = need(context, await findEmscripten(), 'Emscripten');
  const path = await buildModule(emcc, {
    sources: SOURCES,
    exports: ['probe'],
    stack: 16384,
    flags: [...SIMD_FLAGS, INCLUDE],
  });
  const { memory, probe } = (await WebAssembly.instantiate(readFileSync(path))).instance.exports;
  return (bytes, count) => {
    const at = 65536 * memory.grow(Math.ceil(bytes.length / 65536));
    new Uint8Array(memory.buffer).set(bytes, at);
    probe(at, count);
    return new Uint8Array(memory.buffer.slice(at, at + bytes.length));
  };
}

export const FIELDS = [
  { name: 'AVX2', limbs: 10, build: (context) => nativeProbe(context, TARGETS.avx2) },
  { name: 'SIMD128', limbs: 10, build: wasmProbe },
  { name: 'portable', limbs: 12, build: (context) => nativeProbe(context, TARGETS.portable) },
];

/** Runs `{ a, b, bytes, flag }` cases, and resolves to the `{ a, bytes }` that each leaves. */
export async function probe(context, field, operation, cases) {
  const words = 34 + 8 * field.limbs;
  const records = new Int32Array(words * cases.length);
  cases.forEach(({ a, b, bytes, flag }, n) => {
    records.set([OPERATIONS.indexOf(operation), flag], words * n);
    records.set(new Int32Array(bytes.buffer), words * n + 2);
    records.set([...a, ...b].flat(), words * n + 34);
  });
  field.run ??= await field.build(context);
  const { buffer } = await field.run(new Uint8Array(records.buffer), cases.length);
  return cases.map((_, n) => ({
    bytes: new Uint8Array(buffer, 4 * (words * n + 2), 128),
    a: [0, 1, 2, 3].map((e) => [
      ...new Int32Array(buffer, 4 * (words * n + 34 + e * field.limbs), field.limbs),
    ]),
  }));
}
