/** build/objects: what compilers and linkers have made, each named by a digest of all its inputs. */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { capture, digest, fromRoot, root } from '../lib/project.mjs';

/** @type {(name: string) => string} */
const inCache = (name) => fromRoot('build/objects', name);

/** @type {(extension: string) => string} */
function newPath(extension) {
  mkdirSync(inCache(''), { recursive: true });
  return inCache(randomUUID() + extension);
}

/**
 * Makes build/objects/<key><extension> with `make`, unless it exists.
 * @type {(key: string, extension: string, make: (path: string) => Promise<unknown>) => Promise<string>}
 */
export async function cached(key, extension, make) {
  const path = inCache(key + extension);
  if (!existsSync(path)) {
    const partial = newPath(extension);
    await make(partial);
    renameSync(partial, path);
  }
  return path;
}

/** The files that a compiler has listed with -MD, in make's syntax. @type {(list: string) => string[]} */
function dependenciesIn(list) {
  const [, ...words] = readFileSync(list, 'utf8').match(/(?:\\ |\\(?!\r?\n)|[^\s\\])+/g) ?? [];
  return words.map((word) => resolve(root, word.replace(/\\([ #])|\$(\$)/g, '$1$2')));
}

/**
 * One compiler's objects. Each is keyed by the compiler, its arguments, and every file that the
 * compiler says it read. An instance reads each file once, so make a new one for each build.
 */
export class ObjectCache {
  #compiler;
  /** @type {Map<string, string>} */
  #digests = new Map();

  /** @param {import('./compile.mjs').Compiler} compiler */
  constructor(compiler) {
    this.#compiler = compiler;
  }

  /** @type {(file: string) => string} */
  #digestOf(file) {
    const known = this.#digests.get(file) ?? (existsSync(file) ? digest(readFileSync(file)) : '');
    this.#digests.set(file, known);
    return known;
  }

  /** Where the list of dependencies from the last such build is kept. @type {(args: string[]) => string} */
  #listOf(args) {
    return inCache(`${digest(this.#compiler.version, ...args)}.d`);
  }

  /** @type {(args: string[], files: string[]) => string} */
  #objectOf(args, files) {
    const digests = files.map((file) => this.#digestOf(file));
    return inCache(`${digest(this.#compiler.version, ...args, ...digests)}.o`);
  }

  /** The object for these arguments, if it is up to date. @type {(args: string[]) => string | undefined} */
  find(args) {
    const list = this.#listOf(args);
    const object = existsSync(list) && this.#objectOf(args, dependenciesIn(list));
    return object && existsSync(object) ? object : undefined;
  }

  /** Compiles, and resolves to the object. @type {(args: string[]) => Promise<string>} */
  async build(args) {
    const { program, env } = this.#compiler;
    const [made, list] = [newPath('.o'), newPath('.d')];
    const started = Date.now();
    try {
      await capture(program, [...args, '-MD', '-MT', 'object', '-MF', list, '-o', made], { env });
      const files = dependenciesIn(list);
      for (const file of files) this.#digests.delete(file);
      const object = this.#objectOf(args, files);
      // If a file was saved meanwhile, the key may not be that of the text which was compiled.
      if (files.some((file) => Math.floor(statSync(file).ctimeMs) > started)) return made;
      renameSync(made, object);
      renameSync(list, this.#listOf(args));
      return object;
    } finally {
      rmSync(list, { force: true });
    }
  }
}
