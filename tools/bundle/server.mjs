/**
 * dist/server: what a bundler takes for a Node server. It is ES modules, so that a bundle holds only
 * what it imports. A bundle cannot carry the addon, so nothing here asks for its own path.
 */
import { brotliCompressSync, constants } from 'node:zlib';
import { FALLBACKS } from '../lib/entries.mjs';
import { translationAsCommonJs } from './modules.mjs';
import { sourcesFor } from './sources.mjs';

/** Brotli's highest levels save a tenth more, and would add seconds to every build. */
const QUALITY = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

/** ts/backend/inflate-server.ts is the inverse. @type {(content: string | Uint8Array) => string} */
const deflate = (content) => `'${brotliCompressSync(content, QUALITY).toString('base64')}'`;

/** A bundle that is an ES module has no `require`, and Node before 20.16 no `getBuiltinModule`. */
const BUILT_IN = /\brequire\(("node:\w+")\)/g;

/** @type {(sources: import('./sources.mjs').Sources, built: import('./modules.mjs').BuiltModule[]) => Promise<import('./modules.mjs').Files>} */
export async function buildServer(sources, built) {
  const files = Object.fromEntries(
    Object.entries(sourcesFor(sources, 'node', 'server')).map(([file, text]) => [
      file,
      text.replace(BUILT_IN, '(process.getBuiltinModule?.($1) ?? $&)'),
    ]),
  );
  for (const name of FALLBACKS) {
    files[`${name}.js`] = '// This build has the JavaScript backend already.\nexport {};\n';
  }
  for (const { name, wasm, js } of built) {
    files[`generated/${name}.code.js`] = [
      "import { inflate, inflateTranslation } from '../backend/inflate.js';",
      'export default {',
      `  wasm: () => inflate(${deflate(wasm)}),`,
      ...(js
        ? [`  js: () => inflateTranslation(${deflate(await translationAsCommonJs(js))})(),`]
        : []),
      '};\n',
    ].join('\n');
  }
  return files;
}
