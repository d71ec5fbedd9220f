/**
 * Builds a C program that works on an array of records: natively between two files, or as a module
 * that exports `probe`. Either resolves to a function from the bytes and their count to the result.
 */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SIMD_FLAGS, buildModule, findEmscripten } from '../../tools/wasm/toolchain.mjs';
import { buildProgram } from './c-program.mjs';
import { need } from '../../support/needs.mjs';

export async function nativeProbe(context, sources, flags) {
  const run = await buildProgram(context, sources, flags);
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

export async function wasmProbe(context, sources, flags) {
  const emcc = need(context, await findEmscripten(), 'Emscripten');
  const path = await buildModule(emcc, {
    sources,
    exports: ['probe'],
    stack: 16384,
    flags: [...SIMD_FLAGS, ...flags],
  });
  const { memory, probe } = (await WebAssembly.instantiate(readFileSync(path))).instance.exports;
  return (bytes, count) => {
    const at = 65536 * memory.grow(Math.ceil(bytes.length / 65536));
    new Uint8Array(memory.buffer).set(bytes, at);
    probe(at, count);
    return new Uint8Array(memory.buffer.slice(at, at + bytes.length));
  };
}
