/** The recordings and builds that several checks share, each made once. */
import { readFileSync } from 'node:fs';
import { ADDON_PATH } from '../../tools/targets/addon.mjs';
import { compile } from '../../tools/compile/compile.mjs';
import { capture } from '../../tools/lib/project.mjs';
import { symbolOf } from '../../tools/bindings/table.mjs';
import { SIMD_FLAGS, buildModule, linkModule } from '../../tools/wasm/toolchain.mjs';
import { translateModule } from '../../tools/wasm/translate.mjs';
import {
  CORE,
  compileFor,
  compileForTiming,
  compileWith,
  compilers,
  linkAddon,
} from './native/builds.mjs';
import { hasAvx512 } from '../../support/addon.mjs';
import { isAt512 } from '../../support/workload/calls.mjs';
import { record } from '../../support/workload/record.mjs';

/** Returns a function that calls `make` the first time, and then returns the same result. */
export function once(make) {
  let result;
  return () => (result ??= make());
}

async function portableAddon() {
  const { gcc } = compilers;
  return linkAddon(gcc, [
    ...(await compileForTiming(gcc, 'portable', CORE.sources, ['-Os'])),
    ...(await compileFor(gcc, 'portable', ['checks/safety/native/no-declassify.c'])),
  ]);
}

/** Keys and plans are laid out for one target, so each target has its own recording. */
export const recordings = {
  wasm: once(() => record()),
  avx2: once(() => record(ADDON_PATH)),
  portable: once(async () => record(await portableAddon())),
};

/** The workload with its rings planned for AVX-512. */
export const recordingAt512 = once(() => record(ADDON_PATH, { avx512: true }));

/** The AVX2 recording, and the calls with 512-bit shapes too if this CPU can run them. */
export async function callsForThisCpu() {
  const wide = hasAvx512() ? await recordingAt512() : [];
  return [...(await recordings.avx2()), ...wide.filter(isAt512)];
}

const wasmOptions = ({ operations, stack }) => ({
  exports: Object.keys(operations).map(symbolOf),
  stack,
});

/** Builds a module as the shipped ones are built. */
export async function buildWasm(emcc, sources, module) {
  return readFileSync(await buildModule(emcc, { sources, ...wasmOptions(module) }));
}

/** Builds a js module as the shipped ones are built, and resolves to its text. */
export async function buildJsModule(emcc, sources, module) {
  return readFileSync(await translateModule(emcc, { sources, ...wasmOptions(module) }), 'utf8');
}

/** Builds a module that reports its public values: `ct_declassify` is an import. See wasm/check.mjs. */
export async function buildReporting(emcc, sources, module) {
  const objects = await compileWith(
    'ct_declassify',
    ['-DRK_CHECK_TIMING'],
    sources,
    (some, flags) => compile(emcc, some, [...SIMD_FLAGS, ...flags]),
  );
  const options = { ...wasmOptions(module), linkFlags: ['--import-undefined'] };
  return readFileSync(await linkModule(emcc, objects, options));
}

/** The environment in which Node can load an addon that was built with ASan and UBSan. */
export const sanitizerEnvironment = once(async () => ({
  ...process.env,
  LD_PRELOAD: (await capture('clang', ['-print-file-name=libclang_rt.asan-x86_64.so'])).trim(),
  ASAN_OPTIONS: 'detect_leaks=0:allocator_may_return_null=1',
  UBSAN_OPTIONS: 'print_stacktrace=1',
}));
