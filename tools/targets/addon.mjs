/** Builds the AVX2 addon with the system's C compiler. */
import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { cached, compile, findCompiler, link } from '../compile/compile.mjs';
import { digest, fromRoot, writeFolder } from '../lib/project.mjs';
import { modules, sourcesOf } from '../bindings/table.mjs';

export const ADDON_PATH = fromRoot('dist/native/ringkex-linux-x64.node');

/** What cpu.c demands. Optional instructions get no flag: see core-c/cpu_features.h. */
export const AVX2_FLAGS = ['-mavx2', '-mbmi', '-mbmi2', '-mfma', '-mpopcnt'];

/** With no libc to link against, there is no stack protector or fortified memcpy to call. */
export const NATIVE_FLAGS = [
  '-O3',
  '-fPIC',
  '-fvisibility=hidden',
  '-fno-stack-protector',
  '-U_FORTIFY_SOURCE',
];

/**
 * Pads to whole 32-bit words and appends one that makes them sum to -1, which the loader checks.
 * @type {(file: Uint8Array) => Uint8Array}
 */
function withChecksum(file) {
  const words = new Int32Array(Math.ceil(file.length / 4) + 1);
  const bytes = new Uint8Array(words.buffer);
  bytes.set(file);
  words[words.length - 1] = ~words.reduce((sum, word) => (sum + word) | 0);
  return bytes;
}

/**
 * Resolves to the path of a built addon. `extra` flags go to every compile and to the link.
 * @type {(cc: import('../compile/compile.mjs').Compiler, extra?: string[], linkFlags?: string[]) => Promise<string>}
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
  const linked = await link(
    cc,
    objects,
    ['-shared', '-Wl,-z,noexecstack,-z,relro', ...linkFlags, ...extra],
    '.node',
  );
  return cached(digest(basename(linked), String(withChecksum)), '.node', (out) =>
    writeFile(out, withChecksum(readFileSync(linked))),
  );
}

/** @type {() => Promise<Uint8Array | string>} */
async function addonOrReason() {
  if (process.platform !== 'linux' || process.arch !== 'x64') return 'it runs on Linux x64 only';
  const program = process.env.CC || 'cc';
  const cc = await findCompiler(program);
  if (!cc) return `there is no C compiler (${program})`;
  try {
    return readFileSync(await compileAddon(cc));
  } catch (error) {
    return `the C compiler ${/** @type {Error} */ (error).message.trim()}`;
  }
}

/**
 * Puts the addon in dist. Resolves to undefined, or to the reason why there is none, which is also
 * left where `init({ backend: 'native' })` will find it: npm hides what a git install prints.
 * @type {() => Promise<string | undefined>}
 */
export async function buildAddon() {
  const result = await addonOrReason();
  const failed = typeof result === 'string';
  const file = failed ? 'not-built.txt' : basename(ADDON_PATH);
  writeFolder(dirname(ADDON_PATH), { [file]: result });
  return failed ? result : undefined;
}
