/** Reads the operation table in core-c/ops. */
import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { fromRoot } from '../lib/project.mjs';

/** @typedef {import('../../core-c/ops/params.mjs').Module & { name: string }} NamedModule */

/** The files there that describe no module. */
const SHARED = ['facts.mjs', 'params.mjs', 'sources.mjs'];

/** @type {NamedModule[]} */
export const modules = await Promise.all(
  readdirSync(fromRoot('core-c/ops'))
    .filter((file) => file.endsWith('.mjs') && !SHARED.includes(file))
    .sort()
    .map(async (file) => ({
      name: file.slice(0, -'.mjs'.length),
      ...(await import(pathToFileURL(fromRoot('core-c/ops', file)).href)).default,
    })),
);

/** @type {(name: string) => string} */
export const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The C function, and WASM export, of an operation. @type {(operation: string) => string} */
export const symbolOf = (operation) => `rk_${snakeCase(operation)}`;

/** The C files of these modules, each once, relative to the root. @type {(list: NamedModule[]) => string[]} */
export const sourcesOf = (list) => [
  ...new Set(list.flatMap(({ sources }) => sources.map((file) => `core-c/${file}`))),
];

/**
 * Makes a test of whether a file, relative to the root, is in one of the lists of sources.mjs.
 * @type {(listed: string[]) => (source: string) => boolean}
 */
export function among(listed) {
  const paths = listed.map((file) => `core-c/${file}`);
  const stale = paths.find((path) => !sourcesOf(modules).includes(path));
  if (stale) throw new Error(`core-c/ops/sources.mjs lists ${stale}, which no module has`);
  return (source) => paths.includes(source);
}
