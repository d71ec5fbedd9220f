/** Builds the AVX2 addon with the system's C compiler. */
import { readFileSync, rmSync } from 'node:fs';
import { compile, findCompiler, link } from '../scripts/lib/compile.mjs';
import { fromRoot, writeIfChanged } from '../scripts/lib/project.mjs';
import { modules, sourcesOf } from '../scripts/lib/table.mjs';

export const ADDON_PATH = fromRoot('dist/native/ringkex-linux-x64.node');

/** What cpu.c checks for. */
export const AVX2_FLAGS = ['-mavx2', '-mbmi', '-mbmi2', '-mfma', '-maes', '-mpopcnt'];

/** With no libc to link against, there is no stack protector or fortified memcpy to call. */
export const NATIVE_FLAGS = [
  '-O3',
  '-fPIC',
  '-fvisibility=hidden',
  '-fno-stack-protector',
  '-U_FORTIFY_SOURCE',
];

/**
 * Resolves to the path of a built addon. `extra` flags go to every compile and to the link.
 * @type {(cc: import('../scripts/lib/compile.mjs').Compiler, extra?: string[], linkFlags?: string[]) => Promise<string>}
 */
export async function compileAddon(cc, extra = [], linkFlags = ['-nostdlib', '-s']) {
  const flags = [...NATIVE_FLAGS, ...extra];
  const anyCpu = ['native-node/addon.c', 'native-node/cpu.c', 'build/generated/table.c'];
  const objects = [
    ...(await compile(cc, anyCpu, [...flags, '-isystem', 'node_modules/node-api-headers/include'])),
    ...(await compile(
      cc,
      ['native-node/call.c', ...sourcesOf(modules)],
      [...flags, ...AVX2_FLAGS],
    )),
  ];
  return link(
    cc,
    objects,
    ['-shared', '-Wl,-z,noexecstack,-z,relro', ...linkFlags, ...extra],
    '.node',
  );
}

/**
 * Puts the addon in dist. Resolves to undefined, or to the reason why there is none.
 * @type {() => Promise<string | undefined>}
 */
export async function buildAddon() {
  if (process.platform !== 'linux' || process.arch !== 'x64') return 'it runs on Linux x64 only';
  const program = process.env.CC || 'cc';
  const cc = await findCompiler(program);
  if (!cc) {
    rmSync(ADDON_PATH, { force: true });
    return `there is no C compiler (${program})`;
  }
  writeIfChanged(ADDON_PATH, readFileSync(await compileAddon(cc)));
  return undefined;
}
