/**
 * dist/node: CommonJS, under ES modules that only re-export it, so that a program has one class of
 * key and one backend however it loads the package. Entry points share chunks, and a module's code
 * is a file of its own, so that nothing is parsed until it is needed.
 */
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { ENTRIES, FALLBACKS, sourceOf } from '../lib/entries.mjs';
import { fromRoot, root } from '../lib/project.mjs';
import { translationAsCommonJs } from './modules.mjs';

/** @typedef {import('./modules.mjs').BuiltModule} BuiltModule */
/** @typedef {import('./modules.mjs').Files} Files */

/** Stands in for `require` while bundling, as esbuild would wrap it where other bundlers cannot see it. */
const REQUIRE = 'requireAtRunTime';

/**
 * Never runs, and bundlers drop it. It is for @vercel/nft, which gathers a server's files by
 * reading its code, and cannot follow the loader to the addon.
 */
const FOR_TRACERS = "if (false) require('node:fs').readdirSync(__dirname + '/../native');\n";

/** @type {(built: BuiltModule[], folder: string) => import('esbuild').Plugin} */
const forNode = (built, folder) => ({
  name: 'node',
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.js$/ }, ({ resolveDir, path }) => {
      const variant = join(resolveDir, path.replace(/\.js$/, '-node.ts'));
      return existsSync(variant) ? { path: variant } : undefined;
    });
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const module = built.find(({ name }) => basename(path) === `${name}.code.ts`);
      if (!module) {
        if (!/^export (let|var) /m.test(readFileSync(path, 'utf8'))) return undefined;
        return {
          errors: [{ text: `${path} exports a variable, but chunks share only constants` }],
        };
      }
      const file = `${folder}/modules/${module.name}`;
      const js = module.js ? `js: () => require('${file}-js.cjs')()` : '';
      return {
        contents: `import { unpack } from '../backend/unpack.js';
          export default { wasm: () => unpack(require('${file}-wasm.cjs')), ${js} };`,
      };
    });
  },
});

/**
 * Rewrites the imports and exports of one of esbuild's chunks. esbuild splits only ES modules, and
 * its own conversion would put two getters on every call from one chunk to another.
 * @type {(chunk: string) => string}
 */
function toCommonJs(chunk) {
  const text = chunk
    .replace(/^import (\{[^}]*\}) from (".*");$/gm, (_, names, from) => {
      return `const ${names.replaceAll(' as ', ': ')} = require(${from});`;
    })
    .replace(/^import (".*");$/gm, 'require($1);')
    .replace(/^export (\{[^}]*\});$/m, (_, names) => {
      return `module.exports = ${names.replace(/(\S+) as (\w+)/g, '$2: $1')};`;
    });
  return `'use strict';\n${text.replaceAll(REQUIRE, 'require')}`;
}

/** @satisfies {import('esbuild').BuildOptions} */
const OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  define: { require: REQUIRE },
  write: false,
  metafile: true,
};

/** @type {(built: BuiltModule[]) => Promise<Files>} */
export async function buildNode(built) {
  const entries = [...ENTRIES, 'common'];
  const { outputFiles, metafile } = await build({
    ...OPTIONS,
    entryPoints: {
      ...Object.fromEntries(ENTRIES.map((name) => [name, `ts/${sourceOf(name)}.ts`])),
      common: 'ts/backend/common.ts',
    },
    outdir: 'dist/node',
    outExtension: { '.js': '.cjs' },
    chunkNames: 'shared-[hash]',
    splitting: true,
    plugins: [forNode(built, '.')],
  });
  /** @type {Files} */
  const files = {};
  for (const { path, text } of outputFiles) {
    files[basename(path)] = toCommonJs(text) + (text.includes('process.dlopen') ? FOR_TRACERS : '');
  }
  /** @type {(name: string) => string[]} */
  const exportsOf = (name) => metafile.outputs[`dist/node/${name}.cjs`]?.exports ?? [];
  for (const name of entries) {
    const common =
      name === 'common' ? [] : exportsOf(name).filter((id) => exportsOf('common').includes(id));
    const own = exportsOf(name).filter((id) => !common.includes(id));
    files[`${name}.mjs`] =
      `import entry from './${name}.cjs';\nexport const { ${own.join(', ')} } = entry;\n` +
      (common.length > 0 ? `export { ${common.join(', ')} } from './common.mjs';\n` : '');
  }
  for (const name of FALLBACKS) {
    const note = '// This build has the JavaScript backend already.\n';
    files[`${name}.cjs`] = `${note}module.exports = {};\n`;
    files[`${name}.mjs`] = `${note}export {};\n`;
  }
  for (const { name, literal, js } of built) {
    files[`modules/${name}-wasm.cjs`] = `module.exports = ${literal};\n`;
    if (js) files[`modules/${name}-js.cjs`] = await translationAsCommonJs(js);
  }
  return files;
}

/**
 * build/cores.cjs: the raw operations, for tests alone. It loads the addon and modules of dist.
 * @type {(built: BuiltModule[]) => Promise<string>}
 */
export async function buildCores(built) {
  const { outputFiles } = await build({
    ...OPTIONS,
    stdin: {
      contents: built.map(({ name }) => `export * from './${name}.js';`).join('\n'),
      resolveDir: fromRoot('ts/generated'),
    },
    banner: { js: "module.path = require('node:path').join(__dirname, '../dist/node');" },
    plugins: [forNode(built, '../dist/node')],
  });
  return toCommonJs(outputFiles.map(({ text }) => text).join(''));
}
