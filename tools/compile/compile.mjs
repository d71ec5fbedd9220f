/** Finds C compilers, and compiles and links with them. */
import { availableParallelism } from 'node:os';
import { relative, resolve } from 'node:path';
import { capture, digest, root } from '../lib/project.mjs';
import { ObjectCache, cached } from './cache.mjs';

/**
 * `linker` is the version of lld, for a clang that links with it.
 * @typedef {{ program: string, version: string, linker?: string, env?: NodeJS.ProcessEnv }} Compiler
 */

const INCLUDE_FOLDERS = ['core-c', 'build/generated'];

const COMMON_FLAGS = [
  ...['-std=gnu11', '-Wall', '-Wextra', '-Wshadow', '-Wconversion', '-Wno-sign-conversion'],
  ...['-Werror', '-ffp-contract=off'],
  ...INCLUDE_FOLDERS.map((folder) => `-I${folder}`),
];

/** @type {(program: string, env?: NodeJS.ProcessEnv) => Promise<Compiler | undefined>} */
export async function findCompiler(program, env) {
  try {
    return { program, env, version: await capture(program, ['--version'], { env }) };
  } catch {
    return undefined;
  }
}

/** Clang with lld, which together build for any target. @type {() => Promise<Compiler | undefined>} */
export async function findCrossCompiler() {
  const [clang, lld] = await Promise.all([findCompiler('clang'), findCompiler('ld.lld')]);
  return clang && lld && { ...clang, linker: lld.version };
}

/**
 * Resolves to one source's object.
 *
 * A warning is an error only where RINGKEX_WERROR is set, as it is in this project's CI. CI itself
 * will not do as the sign, since it is also set where a user's own pipeline installs from git.
 * Every build tries -Werror first, so all of them share a clean source's object. One that drew a
 * warning is kept under another key, which a strict build never looks up.
 * @type {(cache: ObjectCache, args: string[]) => Promise<string>}
 */
async function objectOf(cache, args) {
  const clean = cache.find(args);
  if (clean || process.env.RINGKEX_WERROR) return clean ?? cache.build(args);
  const lenient = args.filter((flag) => flag !== '-Werror');
  try {
    return cache.find(lenient) ?? (await cache.build(args));
  } catch (error) {
    const object = await cache.build(lenient);
    const { message } = /** @type {Error} */ (error);
    console.warn(`${args.at(-1)} compiled, but with warnings. With -Werror, ${message}`);
    return object;
  }
}

/**
 * Compiles sources (relative to the project's root) and resolves to their objects, in order.
 * @type {(compiler: Compiler, sources: string[], flags: string[]) => Promise<string[]>}
 */
export async function compile(compiler, sources, flags) {
  const cache = new ObjectCache(compiler);
  const queue = [...sources.entries()];
  /** @type {string[]} */
  const objects = [];
  const worker = async () => {
    for (let job; (job = queue.shift());) {
      const source = relative(root, resolve(root, job[1]));
      objects[job[0]] = await objectOf(cache, [...COMMON_FLAGS, ...flags, '-c', source]);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  return objects;
}

/**
 * Links objects from `compile` and resolves to the result's path.
 * @type {(compiler: Compiler & { output?: (path: string) => string[] }, objects: string[], flags: string[], extension?: string) => Promise<string>}
 */
export function link(compiler, objects, flags, extension = '') {
  const { program, version, linker = '', env, output = (path) => ['-o', path] } = compiler;
  const args = [...objects.map((object) => relative(root, object)), ...flags];
  return cached(digest(version + linker, ...args), extension, (out) =>
    capture(program, [...args, ...output(out)], { env }),
  );
}
