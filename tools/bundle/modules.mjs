/** The committed modules of the core. */
import { existsSync, readFileSync } from 'node:fs';
import { modules } from '../bindings/table.mjs';
import { fromRoot } from '../lib/project.mjs';
import { hasStandIns } from '../wasm/stand-ins.mjs';
import { encode } from './encode.mjs';

/** @typedef {Record<string, string | Uint8Array>} Files By their paths below some folder. */

/**
 * @typedef {object} BuiltModule
 * @property {string} name
 * @property {Uint8Array} wasm
 * @property {string} literal The WASM, encoded, as a JavaScript string literal.
 * @property {boolean} relaxed Whether its loader must pass it through `withRelaxedSimd`.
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
    const literal = JSON.stringify(encode(wasm));
    return { name, wasm, literal, relaxed: hasStandIns(wasm), js: String(read(`${name}.js`)) };
  });

/**
 * The source that turns a module's text into its bytes: `imports`, from the folder `backend`, and
 * an expression. Only a module that needs it carries the code for relaxed SIMD.
 * @type {(module: BuiltModule, backend: string, text: string) => { imports: string, bytes: string }}
 */
export function decoderOf({ relaxed }, backend, text) {
  const imports = `import { decode } from '${backend}/decode.js';`;
  if (!relaxed) return { imports, bytes: `decode(${text})` };
  return {
    imports: `${imports}\nimport { withRelaxedSimd } from '${backend}/relaxed.js';`,
    bytes: `withRelaxedSimd(decode(${text}))`,
  };
}
