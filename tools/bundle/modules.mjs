/** The committed modules of the core, in the forms that the builds embed. */
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { transform } from 'esbuild';
import { fromRoot, writeIfChanged } from '../lib/project.mjs';
import { pack } from './pack.mjs';
import { modules } from '../bindings/table.mjs';

/** @typedef {Record<string, string | Uint8Array>} Files By their paths below some folder. */
/** @typedef {{ name: string, wasm: Uint8Array, literal: string, js: string | undefined }} BuiltModule */

/** A new module has no translation until it is built without --no-js. @type {() => BuiltModule[]} */
export function readModules() {
  return modules.map(({ name }) => {
    const path = fromRoot(`wasm/modules/${name}`);
    if (!existsSync(`${path}.wasm`)) {
      throw new Error(`wasm/modules/${name}.wasm is missing; run npm run build:wasm`);
    }
    const wasm = readFileSync(`${path}.wasm`);
    const js = existsSync(`${path}.js`) ? readFileSync(`${path}.js`, 'utf8') : undefined;
    return { name, wasm, literal: JSON.stringify(pack(wasm)), js };
  });
}

/** A CommonJS file whose exports are the translation itself. @type {(js: string) => Promise<string>} */
export async function translationAsCommonJs(js) {
  const { code } = await transform(js, { format: 'cjs', minifyWhitespace: true, lineLimit: 200 });
  return `'use strict';${code}module.exports = module.exports.default;\n`;
}

/**
 * Writes the file through which each module's bindings reach its code. This is the form for
 * browsers; the other builds put their own in its place.
 * @type {(built: BuiltModule[]) => void}
 */
export function embedModules(built) {
  for (const { name, literal } of built) {
    writeIfChanged(
      fromRoot(`ts/generated/${name}.code.ts`),
      `import { unpack } from '../backend/unpack.js';\nexport default { wasm: () => unpack(${literal}) };\n`,
    );
  }
  // What is left of a module that has gone would otherwise be shipped.
  const current = built.flatMap(({ name }) => [
    `${name}.ts`,
    `${name}.code.ts`,
    `${name}.facts.ts`,
  ]);
  for (const file of readdirSync(fromRoot('ts/generated'))) {
    if (file.endsWith('.ts') && !current.includes(file)) rmSync(fromRoot('ts/generated', file));
  }
}
