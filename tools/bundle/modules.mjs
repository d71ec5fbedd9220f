/** The committed modules of the core. */
import { existsSync, readFileSync } from 'node:fs';
import { modules } from '../bindings/table.mjs';
import { fromRoot } from '../lib/project.mjs';
import { encode } from './encode.mjs';

/** @typedef {Record<string, string | Uint8Array>} Files By their paths below some folder. */

/**
 * @typedef {object} BuiltModule
 * @property {string} name
 * @property {Uint8Array} wasm
 * @property {string} literal The WASM, encoded, as a JavaScript string literal.
 * @property {string} js The js module, as an ES module.
 */

/** @type {(file: string) => Buffer} */
function read(file) {
  const path = fromRoot('wasm/modules', file);
  if (!existsSync(path)) throw new Error(`wasm/modules/${file} is missing; run npm run build:wasm`);
  return readFileSync(path);
}

/** @type {() => BuiltModule[]} */
export const readModules = () =>
  modules.map(({ name }) => {
    const wasm = read(`${name}.wasm`);
    return { name, wasm, literal: JSON.stringify(encode(wasm)), js: String(read(`${name}.js`)) };
  });
