/** Builds a file that implements probe.h, with the research module's sources and shipped flags. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { AVX2_FLAGS, NATIVE_FLAGS } from '../../tools/targets/addon.mjs';
import { compile, findCompiler, link } from '../../tools/compile/compile.mjs';
import { generate } from '../../tools/bindings/generate.mjs';
import { modules, sourcesOf } from '../../tools/bindings/table.mjs';
import { buildModule, findEmscripten } from '../../tools/wasm/toolchain.mjs';
import { cpuReports } from '../addon.mjs';
import { fromHex, toHex } from '../data.mjs';

const PROBE_BYTES = 16384;
const CORE = sourcesOf(modules.filter(({ name }) => name === 'research'));
generate();

async function native(source, flags) {
  const cc = await findCompiler(process.env.CC || 'cc');
  if (!cc) return undefined;
  const sources = ['support/research/probe-main.c', source, ...CORE];
  const program = await link(cc, await compile(cc, sources, flags), []);
  return (which, input) => {
    const [hex, nanoseconds] = execFileSync(program, [which, toHex(input)], {
      encoding: 'utf8',
    }).split(' ');
    return { output: fromHex(hex), microseconds: nanoseconds / 1000 };
  };
}

async function wasm(source) {
  const emcc = await findEmscripten();
  if (!emcc) return undefined;
  const path = await buildModule(emcc, {
    sources: [source, ...CORE],
    exports: ['probe'],
    stack: 65536,
  });
  const { exports } = (await WebAssembly.instantiate(readFileSync(path))).instance;
  const inAt = exports.memory.grow(1) * 65536;
  const outAt = inAt + PROBE_BYTES;
  const heap = new Uint8Array(exports.memory.buffer);
  return (which, input) => {
    heap.set(input, inAt);
    const start = performance.now();
    const written = exports.probe(which, outAt, inAt, input.length);
    const microseconds = 1000 * (performance.now() - start);
    return { output: heap.slice(outAt, outAt + written), microseconds };
  };
}

/** Each resolves to `(which, input) => ({ output, microseconds })`, or to undefined if it cannot run here. */
export const PROBES = {
  AVX2: async (source) =>
    cpuReports('avx2') ? native(source, [...NATIVE_FLAGS, ...AVX2_FLAGS]) : undefined,
  'WASM SIMD': wasm,
  'portable C': (source, level = '-O1') => native(source, [level, '-DRK_PORTABLE']),
};
