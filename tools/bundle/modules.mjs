/** The committed modules of the core, in the forms that the builds embed. */
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { transform } from 'esbuild';
import { fromRoot, writeIfChanged } from '../lib/project.mjs';
import { pack, packAlike } from './pack.mjs';
import { share } from './share.mjs';
import { modules } from '../bindings/table.mjs';

/** @typedef {Record<string, string | Uint8Array>} Files By their paths below some folder. */
/** @typedef {{ name: string, wasm: Uint8Array, text: string, js: string | undefined }} BuiltModule */

/** A new module has no translation until it is built without --no-js. @type {() => BuiltModule[]} */
export function readModules() {
  return modules.map(({ name }) => {
    const path = fromRoot(`wasm/modules/${name}`);
    if (!existsSync(`${path}.wasm`)) {
      throw new Error(`wasm/modules/${name}.wasm is missing; run npm run build:wasm`);
    }
    const wasm = readFileSync(`${path}.wasm`);
    const js = existsSync(`${path}.js`) ? readFileSync(`${path}.js`, 'utf8') : undefined;
    return { name, wasm, text: pack(wasm), js };
  });
}

/** A CommonJS file whose exports are the translation itself. @type {(js: string) => Promise<string>} */
export async function translationAsCommonJs(js) {
  const { code } = await transform(js, { format: 'cjs', minifyWhitespace: true, lineLimit: 4000 });
  return `'use strict';${code}module.exports = module.exports.default;\n`;
}

/** Both hold ML-KEM, and `ringkex/keys` needs both, so a bundle gets what they have in common once. */
const RELATED = ['mlkem', 'xwing'];

/** @type {(file: string, text: string) => void} */
const generate = (file, text) => writeIfChanged(fromRoot('ts/generated', file), text);

/**
 * Writes the file through which each module's bindings reach its code. This is the form for
 * browsers; the other builds put their own in its place.
 * @type {(built: BuiltModule[]) => void}
 */
export function embedModules(built) {
  const related = built.filter(({ name }) => RELATED.includes(name));
  const [first = '', second = ''] = packAlike(related.map(({ wasm }) => wasm));
  const { own, common } = share(first, second);
  generate('common.ts', `export const common: string = ${JSON.stringify(common)};\n`);
  for (const module of built) {
    const rest = own[related.indexOf(module)];
    // Inside the function, the text would be scanned again when that is compiled.
    generate(
      `${module.name}.code.ts`,
      `${rest ? "import { common } from './common.js';" : ''}
import { unpack } from '../backend/unpack.js';
const text = ${JSON.stringify(rest ?? module.text)};
export default { wasm: () => unpack(text${rest ? ', common' : ''}) };
`,
    );
  }
  // What is left of a module that has gone would otherwise be shipped.
  const current = [
    'common.ts',
    ...built.flatMap(({ name }) =>
      ['', '.bind', '.code', '.facts'].map((part) => `${name}${part}.ts`),
    ),
  ];
  for (const file of readdirSync(fromRoot('ts/generated'))) {
    if (file.endsWith('.ts') && !current.includes(file)) rmSync(fromRoot('ts/generated', file));
  }
}
