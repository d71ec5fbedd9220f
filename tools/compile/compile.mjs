/** Compiles C with a cache of objects, keyed by compiler, flags and every included file. */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { capture, digest, fromRoot, root } from '../lib/project.mjs';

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

/** `#include "<file>"`, or `#define NAME "<file>.h"`, which `#include NAME` may then use. */
const INCLUDE = /^\s*#\s*(?:include|define\s+\w+(?=\s+"[^"]+\.h"))\s+"([^"]+)"/gm;

/** @type {(path: string, folders: string[], seen?: Set<string>) => string[]} */
function textWithIncludes(path, folders, seen = new Set()) {
  if (seen.has(path)) return [];
  seen.add(path);
  const text = readFileSync(path, 'utf8');
  const included = [...text.matchAll(INCLUDE)].flatMap(([, name = '']) => {
    const found = [dirname(path), ...folders].map((folder) => join(folder, name)).find(existsSync);
    return found ? textWithIncludes(found, folders, seen) : [];
  });
  return [text, ...included];
}

/** @type {(name: string) => string} */
const inCache = (name) => fromRoot('build/objects', name);

/**
 * Makes build/objects/<key><extension> with `make`, unless it exists.
 * @type {(key: string, extension: string, make: (path: string) => Promise<unknown>) => Promise<string>}
 */
export async function cached(key, extension, make) {
  const path = inCache(key + extension);
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    const partial = inCache(randomUUID() + extension);
    await make(partial);
    renameSync(partial, path);
  }
  return path;
}

/**
 * Resolves to one source's object. `texts` are the source and all that it includes.
 *
 * A warning is an error only where RINGKEX_WERROR is set, as it is in this project's CI. CI itself
 * will not do as the sign, since it is also set where a user's own pipeline installs from git.
 * Every build tries -Werror first, so all of them share a clean source's object. One that drew a
 * warning is kept under another key, which a strict build never looks up.
 * @type {(compiler: Compiler, args: string[], texts: string[]) => Promise<string>}
 */
async function objectOf({ program, version, env }, args, texts) {
  /** @type {(flags: string[]) => string} */
  const keyOf = (flags) => digest(version, ...flags, ...texts);
  /** @type {(flags: string[]) => Promise<string>} */
  const build = (flags) =>
    cached(keyOf(flags), '.o', (out) => capture(program, [...flags, '-o', out], { env }));

  if (process.env.RINGKEX_WERROR) return build(args);
  const lenient = args.filter((flag) => flag !== '-Werror');
  if (existsSync(inCache(`${keyOf(lenient)}.o`))) return build(lenient);
  try {
    return await build(args);
  } catch (error) {
    const object = await build(lenient);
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
  const all = [...COMMON_FLAGS, ...flags];
  const folders = all.filter((f) => f.startsWith('-I')).map((f) => resolve(root, f.slice(2)));
  const forced = all.filter((_, i) => all[i - 1] === '-include').map((f) => resolve(root, f));
  const queue = [...sources.entries()];
  /** @type {string[]} */
  const objects = [];
  const worker = async () => {
    for (let job; (job = queue.shift());) {
      const path = resolve(root, job[1]);
      const args = [...all, '-c', relative(root, path)];
      const texts = [...forced, path].flatMap((file) => textWithIncludes(file, folders));
      objects[job[0]] = await objectOf(compiler, args, texts);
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
