/**
 * dist/server: what a bundler takes for a Node server. It is ES modules, so that a bundle holds only
 * what it imports. A bundle cannot carry the addon, so nothing here asks for its own path.
 */
import { brotliCompressSync } from 'node:zlib';
import { FALLBACKS } from '../lib/entries.mjs';
import { translationAsCommonJs } from './modules.mjs';
import { sourcesFor } from './sources.mjs';

/**
 * With its translation as text, X-Wing alone would pass 150 kB, so that one is compressed. The rest
 * come from dist/web, as all the WASM does: another copy of each would add a seventh to the tarball.
 */
const COMPRESSED = 'xwing';

/** The lines that define `js`. ts/backend/inflate-server.ts is the inverse. @type {(name: string, js: string) => Promise<string[]>} */
async function translationOf(name, js) {
  if (name !== COMPRESSED) return [`import js from '../../web/generated/${name}.plain.js';`];
  const text = brotliCompressSync(await translationAsCommonJs(js)).toString('base64');
  return [
    "import { inflate } from '../backend/inflate.js';",
    `const js = () => inflate('${text}')();`,
  ];
}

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
  for (const { name, js } of built) {
    files[`generated/${name}.code.js`] = [
      `import code from '../../web/generated/${name}.code.js';`,
      ...(js ? await translationOf(name, js) : []),
      `export default { wasm: () => code.wasm()${js ? ', js' : ''} };\n`,
    ].join('\n');
  }
  return files;
}
