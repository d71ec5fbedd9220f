/**
 * dist/esm, for browsers, bundlers and edge runtimes. It has an ES module for each source file, so
 * that any bundler can drop whole files. The "imports" of package.json choose what differs by host.
 */
import { relative } from 'node:path';
import { build } from 'esbuild';
import { ENTRIES, FALLBACKS, FAMILIES, PARTS, fallbackOf, sourceOf } from '../lib/entries.mjs';
import { filesIn, fromRoot, root } from '../lib/project.mjs';
import { decoderOf } from './modules.mjs';

/** @typedef {import('./modules.mjs').BuiltModule} BuiltModule */
/** @typedef {import('./modules.mjs').Files} Files */

/** Nothing is lowered: test/structure/language.mjs holds the sources to an older level than this. */
const TARGET = 'es2022';

/** The sources that only dist/node uses. */
const NOT_SHIPPED = /^backend\/(addon-node|files-\w+)\.js$/;

/** Each source file as JavaScript, by its path below ts/. @type {() => Promise<Record<string, string>>} */
export async function compileSources() {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: filesIn(fromRoot('ts'))
      .filter((file) => /(?<!\.d)\.ts$/.test(file))
      .map((file) => `ts/${file}`),
    outdir: 'ts',
    target: TARGET,
    write: false,
  });
  return Object.fromEntries(
    outputFiles.map(({ path, text }) => [
      relative(fromRoot('ts'), path).replaceAll('\\', '/'),
      text || 'export {};\n',
    ]),
  );
}

/** A module's code, and each form of `#code/<name>`. @type {(module: BuiltModule) => Files} */
function codeOf(module) {
  const { name, wasm, literal, js } = module;
  const { imports, bytes } = decoderOf(module, '../backend', 'text');
  /** @type {(path: string) => string} */
  const precompiled = (path) =>
    `import wasm from '${path}';\nexport default { wasm: () => wasm };\n`;
  return {
    [`code/${name}.wasm`]: wasm,
    [`code/${name}.js-module.js`]: js,
    // Inside the function, the text would be scanned again when that is compiled.
    [`code/${name}.web.js`]: `${imports}
const text = ${literal};
export default { wasm: () => ${bytes} };
`,
    // A bundled server also holds the js backend, for `node --jitless` and for startup snapshots.
    [`code/${name}.server.js`]: `import js from './${name}.js-module.js';
import web from './${name}.web.js';
export default { wasm: () => web.wasm(), js };
`,
    [`code/${name}.workerd.js`]: precompiled(`./${name}.wasm`),
    // Next.js and Nitro give a compiled module only with this ending, which workerd itself lacks.
    [`code/${name}.edge.js`]: precompiled(`./${name}.wasm?module`),
  };
}

/** @type {(entry: string, built: BuiltModule[]) => string} */
function fallback(entry, built) {
  const up = '../'.repeat(entry.split('/').length);
  const names = built
    .map(({ name }) => name)
    .filter((name) => PARTS[entry]?.includes(name) ?? fallbackOf(name) === entry);
  return [
    `import { addJsModule } from '${up}backend/registry.js';\n`,
    ...names.map((name) => `import ${name} from '${up}code/${name}.js-module.js';\n`),
    // One call each: webpack 5.114's minifier drops the functions from `add({ a, b })`.
    ...names.map((name) => `addJsModule('${name}', ${name});\n`),
  ].join('');
}

/** @type {(sources: Record<string, string>, built: BuiltModule[]) => Files} */
export const buildEsm = (sources, built) =>
  Object.fromEntries([
    ...Object.entries(sources).filter(([file]) => !NOT_SHIPPED.test(file)),
    ...built.flatMap((module) => Object.entries(codeOf(module))),
    ...ENTRIES.map((name) => [`entry/${name}.js`, `export * from '../${sourceOf(name)}.js';\n`]),
    ...FALLBACKS.map((name) => [`entry/${name}.js`, fallback(name, built)]),
  ]);

/**
 * For a page with no bundler: every entry point but `testing`, from dist/esm, in one file.
 * @type {(withFallback: boolean) => Promise<string>}
 */
export async function buildSingleFile(withFallback) {
  const lines = [
    ...ENTRIES.filter((name) => name !== 'testing').map((name) => `export * from './${name}.js';`),
    ...(withFallback ? FAMILIES.map((name) => `import './${name}.js';`) : []),
  ];
  const { outputFiles } = await build({
    stdin: { contents: lines.join('\n'), resolveDir: fromRoot('dist/esm/entry') },
    bundle: true,
    minify: true,
    format: 'esm',
    target: TARGET,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}
