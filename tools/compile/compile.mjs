/** Compiles C with a cache of objects, keyed by compiler, flags and every included file. */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { capture, digest, fromRoot, root } from '../lib/project.mjs';

/** @typedef {{ program: string, version: string, env?: NodeJS.ProcessEnv }} Compiler */

const INCLUDE_FOLDERS = ['core-c', 'build/generated'];

export const COMMON_FLAGS = [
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

/** @type {(path: string, folders: string[], seen?: Set<string>) => string[]} */
function textWithIncludes(path, folders, seen = new Set()) {
  if (seen.has(path)) return [];
  seen.add(path);
  const text = readFileSync(path, 'utf8');
  const included = [...text.matchAll(/^\s*#\s*include\s+"([^"]+)"/gm)].flatMap(([, name = '']) => {
    const found = [dirname(path), ...folders].map((folder) => join(folder, name)).find(existsSync);
    return found ? textWithIncludes(found, folders, seen) : [];
  });
  return [text, ...included];
}

/**
 * Makes build/objects/<key><extension> with `make`, unless it exists.
 * @type {(key: string, extension: string, make: (path: string) => Promise<unknown>) => Promise<string>}
 */
export async function cached(key, extension, make) {
  const path = fromRoot('build/objects', key + extension);
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    const partial = fromRoot('build/objects', randomUUID() + extension);
    await make(partial);
    renameSync(partial, path);
  }
  return path;
}

/**
 * Compiles sources (relative to the project's root) and resolves to their objects, in order.
 * @type {(compiler: Compiler, sources: string[], flags: string[]) => Promise<string[]>}
 */
export async function compile({ program, version, env }, sources, flags) {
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
      const key = digest(version, ...args, ...texts);
      objects[job[0]] = await cached(key, '.o', (out) =>
        capture(program, [...args, '-o', out], { env }),
      );
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  return objects;
}

/**
 * Links objects from `compile` and resolves to the result's path.
 * @type {(compiler: Compiler, objects: string[], flags: string[], extension?: string) => Promise<string>}
 */
export function link({ program, version, env }, objects, flags, extension = '') {
  const args = [...objects.map((object) => relative(root, object)), ...flags];
  return cached(digest(version, ...args), extension, (out) =>
    capture(program, [...args, '-o', out], { env }),
  );
}
