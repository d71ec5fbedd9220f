/** Native builds of a subject, which is the code under test: the real core, or one with planted faults. */
import { NAPI_FLAGS, NAPI_SOURCES, flagsFor } from '../../../tools/targets/addon.mjs';
import { findTarget, hostSources } from '../../../tools/targets/table.mjs';
import { compile, findCompiler, link } from '../../../tools/compile/compile.mjs';
import { capture } from '../../../tools/lib/project.mjs';
import { modules, sourcesOf } from '../../../tools/bindings/table.mjs';

export const CORE = { modules, sources: sourcesOf(modules), table: 'build/generated/table.c' };

/** The addon that these checks can run. */
export const CHECKED = findTarget('linux-x64');

export const TARGET_FLAGS = { avx2: CHECKED.flags, portable: ['-DRK_PORTABLE'] };

/** Objects are cached under a compiler's name, and the addon's are made by `cc`, often the same program. */
async function findGcc() {
  const [cc, gcc] = [await findCompiler('cc'), await findCompiler('gcc')];
  return cc && `g${cc.version}` === gcc?.version ? cc : gcc;
}

export const compilers = { gcc: await findGcc(), clang: await findCompiler('clang') };

export const SANITIZE = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all'];

/** One set of instrumented objects serves the sanitized addon and the fuzzer. */
export const SANITIZED_FLAGS = [
  ...['-O1', '-gline-tables-only', '-fno-omit-frame-pointer', '-Wno-pass-failed', ...SANITIZE],
  '-fsanitize-coverage=inline-8bit-counters,pc-table',
];

/** With no `extra` flags, the AVX2 objects are the very ones that the addon is linked from. */
export const compileFor = (cc, target, sources, extra = []) =>
  compile(cc, sources, [...flagsFor(cc, CHECKED), ...extra, ...TARGET_FLAGS[target]]);

/** The addon's own objects for its CPU and system. */
export const compileHost = (cc) =>
  compile(cc, hostSources(CHECKED), [...flagsFor(cc, CHECKED), ...NAPI_FLAGS]);

const texts = new Map();

/** The sources that call this function of ct.h, themselves or through a header. */
async function callersOf(name, sources) {
  const callers = [];
  for (const source of sources) {
    const args = ['-E', '-P', '-Icore-c', '-Ibuild/generated', '-DRK_PORTABLE', source];
    if (!texts.has(source)) texts.set(source, capture(process.env.CC || 'cc', args));
    // The first mention is the definition.
    if ((await texts.get(source)).split(`${name}(`).length > 2) callers.push(source);
  }
  return callers;
}

/**
 * Calls `build(sources, flags)` with the `special` flags for the sources that call `name`, and with
 * none for the others, whose objects stay the ones that ship.
 */
export async function compileWith(name, special, sources, build) {
  const callers = await callersOf(name, sources);
  const others = sources.filter((source) => !callers.includes(source));
  return [...(await build(callers, special)), ...(await build(others, []))];
}

const timingBuilds = new Map();

/** The objects for valgrind and for single steps. Checks that run at the same time share a build. */
export function compileForTiming(cc, target, sources, extra) {
  const key = [cc.program, target, ...sources, ...extra].join();
  const build = (some, flags) => compileFor(cc, target, some, [...extra, ...flags]);
  if (!timingBuilds.has(key)) {
    timingBuilds.set(key, compileWith('ct_declassify', ['-DRK_CHECK_TIMING'], sources, build));
  }
  return timingBuilds.get(key);
}

/** Links these objects into an addon, with the real N-API binding. */
export async function linkAddon(cc, objects, { flags = [], table = CORE.table } = {}) {
  const binding = await compile(
    cc,
    [...NAPI_SOURCES, ...hostSources(CHECKED), table],
    [...flagsFor(cc, CHECKED), ...flags, ...NAPI_FLAGS],
  );
  const caller = await compileFor(cc, 'avx2', ['native-node/call.c'], flags);
  return link(cc, [...binding, ...caller, ...objects], ['-shared'], '.node');
}
