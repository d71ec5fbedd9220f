/** Finds the pinned Emscripten, and builds standalone modules with it. */
import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { cached } from '../compile/cache.mjs';
import { compile, findCompiler, link } from '../compile/compile.mjs';
import {
  capture,
  digest,
  findProgram,
  fromRoot,
  installPackages,
  toolsDirectory,
} from '../lib/project.mjs';
import { guardOperands } from './guard-operands.mjs';
import { withStandIns } from './stand-ins.mjs';

/** @typedef {import('../compile/compile.mjs').Compiler} Compiler */

/** @type {{ emscripten: string, devDependencies: { binaryen: string } }} */
const pins = JSON.parse(readFileSync(fromRoot('wasm/package.json'), 'utf8'));
const VERSION = pins.emscripten;
const BINARYEN = pins.devDependencies.binaryen;
const prefix = join(toolsDirectory, `emscripten-${VERSION}`);

export const INSTALL_HINT = `Emscripten ${VERSION} was not found. Put its emcc on the PATH, set EMCC, or run:
  micromamba create -y -p ${prefix} -c conda-forge emscripten=${VERSION}`;

export const SIMD_FLAGS = ['-O3', '-msimd128', '-mrelaxed-simd'];

const STRIP = ['--strip-producers', '--strip-target-features'];

/** @type {() => Promise<Compiler | undefined>} */
export async function findEmscripten() {
  for (const program of [process.env.EMCC, join(prefix, 'bin/emcc'), findProgram('emcc')]) {
    if (!program) continue;
    const env = {
      ...process.env,
      PATH: `${dirname(program)}${delimiter}${process.env.PATH}`,
      // The wasm-opt beside conda-forge's Emscripten is too old for it.
      EM_BINARYEN_ROOT: fromRoot('wasm/node_modules/binaryen'),
    };
    const compiler = await findCompiler(program, env);
    if (compiler?.version.includes(` ${VERSION} `) || compiler?.version.includes(` ${VERSION}-`)) {
      installPackages('wasm');
      return compiler;
    }
  }
  return undefined;
}

/** Runs one of binaryen's programs. @type {(name: string, args: string[]) => Promise<string>} */
export function binaryen(name, args) {
  installPackages('wasm');
  return capture(process.execPath, [fromRoot('wasm/node_modules/binaryen/bin', name), ...args]);
}

/** @typedef {{ sources: string[], exports: string[], stack: number, flags?: string[], linkFlags?: string[] }} ModuleOptions */

/** @type {Promise<string> | undefined} */
let llvmFolder;

/** Emscripten's own linker, since emcc would add a C runtime. @type {(emcc: Compiler) => Promise<Compiler>} */
async function linkerOf(emcc) {
  llvmFolder ??= capture(join(dirname(emcc.program), 'em-config'), ['LLVM_ROOT'], {
    env: emcc.env,
  });
  return { ...emcc, program: join((await llvmFolder).trim(), 'wasm-ld') };
}

/**
 * Links a module with no imports and resolves to its path. The stack comes first in memory, so that
 * overflowing it traps; the arguments start at the export `__heap_base`.
 * @type {(emcc: Compiler, objects: string[], options: ModuleOptions) => Promise<string>}
 */
export async function linkModule(emcc, objects, { exports, stack, linkFlags = [] }) {
  const settings = [
    ...['--no-entry', '--stack-first', '-z', `stack-size=${stack}`, '--strip-debug'],
    ...[...exports, '__heap_base', '__stack_pointer'].map((name) => `--export=${name}`),
  ];
  return link(await linkerOf(emcc), objects, [...settings, ...linkFlags], '.wasm');
}

/**
 * Runs one of binaryen's programs on a file, unless its result is cached, and resolves to the
 * result's path.
 * @type {(name: string, input: string, args: string[], extension: string) => Promise<string>}
 */
export function convert(name, input, args, extension) {
  return cached(digest(readFileSync(input), BINARYEN, ...args), extension, (out) =>
    binaryen(name, [input, ...args, '-o', out]),
  );
}

/**
 * Links and optimises a module, and resolves to its path.
 * @type {(emcc: Compiler, options: ModuleOptions) => Promise<string>}
 */
export async function buildModule(emcc, options) {
  // --low-memory-unused folds offsets into loads. It assumes that no address wraps round into the
  // first KiB, which is the far end of the stack; one that did would trap.
  const passes = ['-O3', '--low-memory-unused', ...STRIP];
  const objects = await compile(emcc, options.sources, options.flags ?? SIMD_FLAGS);
  const linked = await linkModule(emcc, objects, options);
  const optimised = readFileSync(await convert('wasm-opt', linked, passes, '.wasm'));
  const module = withStandIns(guardOperands(optimised));
  new WebAssembly.Module(module); // Throws if the rewriting went astray.
  return cached(digest(module), '.wasm', (out) => writeFile(out, module));
}
