/** Builds the floor from the core's own Keccak, with the flags of the shipped backends. */
import { AVX2_FLAGS, NATIVE_FLAGS } from '../../tools/targets/addon.mjs';
import { compile, findCompiler, link } from '../../tools/compile/compile.mjs';
import { buildModule, findEmscripten } from '../../tools/wasm/toolchain.mjs';

const SOURCES = ['bench/floor/permute.c', 'core-c/sym/keccak.c', 'core-c/sym/keccak_lanes.c'];

/** Resolves to `{ path }` or `{ missing }`. */
export async function buildNativeFloor() {
  const cc = await findCompiler(process.env.CC || 'cc');
  if (!cc) return { missing: 'there is no C compiler; install gcc or clang' };
  const sources = ['bench/floor/main.c', ...SOURCES];
  return { path: await link(cc, await compile(cc, sources, [...NATIVE_FLAGS, ...AVX2_FLAGS]), []) };
}

/** Resolves to `{ path }` or `{ missing }`. */
export async function buildWasmFloor() {
  const emcc = await findEmscripten();
  if (!emcc)
    return { missing: 'Emscripten was not found; `npm run build:wasm` says how to get it' };
  const exports = ['permute_singly', 'permute_in_lanes'];
  return { path: await buildModule(emcc, { sources: SOURCES, exports, stack: 8192 }) };
}
