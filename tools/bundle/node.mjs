/**
 * dist/node: the same sources joined into a few files, as ES modules and as CommonJS. Node takes
 * half a millisecond over each file that it loads, so all of `ringkex` itself is one chunk, on which
 * the other entry points stand. A module's code is a file apart, which the addon never needs.
 */
import { posix } from 'node:path';
import { transform } from 'esbuild';
import { rollup } from 'rollup';
import { ENTRIES, FALLBACKS, sourceOf } from '../lib/entries.mjs';
import { decoderOf } from './modules.mjs';

/** @typedef {import('./modules.mjs').BuiltModule} BuiltModule */
/** @typedef {import('./modules.mjs').Files} Files */
/** @typedef {Record<string, string>} Sources */

/**
 * @typedef {object} Format
 * @property {'es' | 'cjs'} format
 * @property {string} ending
 * @property {string} files The source that reaches the package's other files.
 * @property {(path: string) => string} load An expression that requires a file.
 * @property {(path: string) => string} mention One in which @vercel/nft sees a folder.
 */

/** @type {Format} */
const ESM = {
  format: 'es',
  ending: 'js',
  files: 'backend/files-esm.js',
  // A bundler that does not set the `module` condition takes this build, and follows only `require`.
  load: (path) => `(files.inBundle ? require('${path}') : files.requireHere('${path}'))`,
  mention: (path) => `new URL('${path}', import.meta.url)`,
};

/** @type {Format} */
const CJS = {
  format: 'cjs',
  ending: 'cjs',
  files: 'backend/files-cjs.js',
  load: (path) => `require('${path}')`,
  mention: (path) => `require('node:fs').readdirSync(__dirname + '/${path}')`,
};

/** @type {(sources: Sources, built: BuiltModule[], format: Format) => import('rollup').Plugin} */
function forNode(sources, built, { files, load }) {
  /** @type {Record<string, string>} */
  const replacements = {
    '#engine': 'backend/engine.js',
    '#platform': 'backend/platform-node.js',
    'backend/addon.js': 'backend/addon-node.js',
    [ESM.files]: files,
  };
  /** @type {(module: BuiltModule) => [string, string]} */
  const codeOf = (module) => {
    const path = `../code/${module.name}`;
    const { imports, bytes } = decoderOf(module, 'backend', load(`${path}.wasm.cjs`));
    const source = `${imports}
      import * as files from '${files}';
      export default { wasm: () => ${bytes}, js: () => ${load(`${path}.js-module.cjs`)}.default() };`;
    return [`#code/${module.name}`, source];
  };
  const code = new Map(built.map(codeOf));
  return {
    name: 'for-node',
    resolveId(id, from = '') {
      const file = id.startsWith('.') ? posix.join(posix.dirname(from), id) : id;
      return id.startsWith('node:') ? false : (replacements[file] ?? file);
    },
    load: (file) => code.get(file) ?? sources[file],
  };
}

/** @type {(input: Record<string, string>, sources: Sources, built: BuiltModule[], format: Format) => Promise<import('rollup').RollupBuild>} */
const link = (input, sources, built, format) =>
  rollup({
    input,
    plugins: [forNode(sources, built, format)],
    onwarn(warning) {
      throw new Error(warning.message);
    },
  });

/** Less text is less to parse. Names stay, for stack traces. @type {(text: string, format?: 'cjs') => Promise<string>} */
const withoutSpace = async (text, format) =>
  (await transform(text, { format, minifyWhitespace: true, lineLimit: 400 })).code;

/** @type {(sources: Sources, built: BuiltModule[], format: Format) => Promise<[string, string][]>} */
async function buildFormat(sources, built, format) {
  const { ending, mention } = format;
  const input = Object.fromEntries(ENTRIES.map((name) => [name, `${sourceOf(name)}.js`]));
  const build = await link(input, sources, built, format);
  // This never runs. @vercel/nft gathers a server's files by reading its code.
  const forTracers = `if (false) [${['../../native', '../code'].map(mention)}];\n`;
  const { output } = await build.generate({
    format: format.format,
    entryFileNames: `entry/[name].${ending}`,
    chunkFileNames: `chunks/[name].${ending}`,
    manualChunks: { core: [`${sourceOf('index')}.js`, 'concat.js'] },
    minifyInternalExports: false,
  });
  const chunks = output.filter((file) => file.type === 'chunk');
  const texts = await Promise.all(chunks.map(({ code }) => withoutSpace(code)));
  const note = `// This build has the js backend already.\n${format === ESM ? 'export {};\n' : ''}`;
  return /** @type {[string, string][]} */ ([
    ...chunks.map(({ fileName, name }, i) => [
      fileName,
      texts[i] + (name === 'core' ? forTracers : ''),
    ]),
    ...FALLBACKS.map((name) => [`entry/${name}.${ending}`, note]),
  ]);
}

/** @type {(sources: Sources, built: BuiltModule[]) => Promise<Files>} */
export async function buildNode(sources, built) {
  /** @type {Files} */
  const files = Object.fromEntries([
    ...(await buildFormat(sources, built, ESM)),
    ...(await buildFormat(sources, built, CJS)),
  ]);
  for (const { name, literal, js } of built) {
    files[`code/${name}.wasm.cjs`] = `module.exports = ${literal};\n`;
    files[`code/${name}.js-module.cjs`] = `'use strict';${await withoutSpace(js, 'cjs')}`;
  }
  return files;
}

/**
 * build/cores.cjs: the raw operations, for tests alone. It loads the addon and the code of dist.
 * @type {(sources: Sources, built: BuiltModule[]) => Promise<string>}
 */
export async function buildCores(sources, built) {
  const all = built.map(({ name }) => `export * from 'generated/${name}.js';`).join('\n');
  const build = await link({ cores: 'cores.js' }, { ...sources, 'cores.js': all }, built, {
    ...CJS,
    load: (path) => CJS.load(posix.join('../dist/node/chunks', path)),
  });
  const intro = "module.path = require('node:path').join(__dirname, '../dist/node/chunks');";
  return (await build.generate({ format: 'cjs', intro })).output[0].code;
}
