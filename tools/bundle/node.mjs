/**
 * dist/node: CommonJS, under ES modules that only re-export it, so that a program has one class of
 * key and one backend however it loads the package. Each file costs Node as much as parsing some
 * tens of kilobytes, so all of `ringkex` itself is one chunk, on which the other entry points stand.
 * A module's code and its bindings are files of their own, which the addon never needs.
 */
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { build, transform } from 'esbuild';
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
      const js = module.js ? `js: () => require('${file}.plain.js')()` : '';
      const wasm = `require('${file}-bind.cjs').unpack(require('${file}.code.js'))`;
      return { contents: `export default { wasm: () => ${wasm}, ${js} };` };
    });
  },
});

/** Has a module's bindings loaded when it is first bound. @type {import('esbuild').Plugin} */
const lazyBindings = {
  name: 'lazy-bindings',
  setup(bundler) {
    bundler.onResolve({ filter: /\.bind\.js$/ }, ({ path }) => ({
      path: basename(path, '.bind.js'),
      namespace: 'lazy',
    }));
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `export const bind = (...args) => require('./modules/${path}-bind.cjs').bind(...args);`,
    }));
  },
};

/** The sources of the first chunk. The second is too small to be worth a file. */
const BASE = [sourceOf('index'), 'concat'];

/**
 * Gives `entry:A,B`, which exports all that those sources do, and reaches all of BASE. esbuild
 * makes a chunk of the files that the same entry points reach.
 * @type {import('esbuild').Plugin}
 */
const overBase = {
  name: 'over-base',
  setup(bundler) {
    bundler.onResolve({ filter: /^entry:/ }, ({ path }) => ({
      path: path.slice('entry:'.length),
      namespace: 'entry',
    }));
    bundler.onResolve({ filter: /./, namespace: 'entry' }, ({ path }) => ({
      path: fromRoot(`ts/${path}.ts`),
      sideEffects: true,
    }));
    bundler.onLoad({ filter: /./, namespace: 'entry' }, ({ path }) => ({
      contents: [
        ...BASE.map((source) => `import '${source}';`),
        ...path.split(',').map((source) => `export * from '${source}';`),
      ].join('\n'),
    }));
  },
};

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

/**
 * Less text is less to parse. Top-level names stay, for stack traces and for logged objects.
 * @type {(file: string) => Promise<string>}
 */
async function shorten(file) {
  // esbuild gives a class that mentions itself an inner name, which would be shortened and shown.
  let text = file;
  for (const [, name] of file.matchAll(/^var (\w+) = class _\1\b/gm)) {
    text = text.replace(`class _${name} `, 'class ').replaceAll(`_${name}`, String(name));
  }
  const options = { minifyWhitespace: true, minifyIdentifiers: true, lineLimit: 120 };
  return (await transform(text, options)).code;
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
  const { outputFiles, metafile } = await build({
    ...OPTIONS,
    entryPoints: Object.fromEntries([
      ...ENTRIES.map((name) => [name, `entry:${sourceOf(name)}`]),
      ...built.map(({ name }) => [
        `modules/${name}-bind`,
        `entry:generated/${name}.bind,backend/unpack`,
      ]),
    ]),
    outdir: 'dist/node',
    outExtension: { '.js': '.cjs' },
    chunkNames: 'shared-[hash]',
    splitting: true,
    plugins: [overBase, lazyBindings, forNode(built, '.')],
  });
  // Node parses the nearest package.json at each `require`, and the package's own is long.
  /** @type {Files} */
  const files = { 'package.json': '{ "type": "commonjs" }\n' };
  for (const { path, text } of outputFiles) {
    files[relative(fromRoot('dist/node'), path).replaceAll('\\', '/')] =
      (await shorten(toCommonJs(text))) + (text.includes('process.dlopen') ? FOR_TRACERS : '');
  }
  /** @type {(name: string) => string[]} */
  const exportsOf = (name) => metafile.outputs[`dist/node/${name}.cjs`]?.exports ?? [];
  for (const name of ENTRIES) {
    // A name that two entry points export must be one binding, or a user's `export *` from both drops it.
    const common =
      name === 'index' ? [] : exportsOf(name).filter((id) => exportsOf('index').includes(id));
    const own = exportsOf(name).filter((id) => !common.includes(id));
    files[`${name}.mjs`] =
      `import entry from './${name}.cjs';\nexport const { ${own.join(', ')} } = entry;\n` +
      (common.length > 0 ? `export { ${common.join(', ')} } from './index.mjs';\n` : '');
  }
  for (const name of FALLBACKS) {
    const note = '// This build has the JavaScript backend already.\n';
    files[`${name}.cjs`] = `${note}module.exports = {};\n`;
    files[`${name}.mjs`] = `${note}export {};\n`;
  }
  // These have the names of dist/web's, since npm packs by name, and gzip then finds the repeats.
  for (const { name, text, js } of built) {
    files[`modules/${name}.code.js`] = `module.exports = ${JSON.stringify(text)};\n`;
    if (js) files[`modules/${name}.plain.js`] = await translationAsCommonJs(js);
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
