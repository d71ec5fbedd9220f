/**
 * dist/web and dist/workerd: an ES module for each source file, so that any bundler can drop whole
 * files. And the single files, for a page with no bundler.
 */
import { relative } from 'node:path';
import { build } from 'esbuild';
import { ENTRIES, FALLBACKS, fallbackOf, sourceOf } from '../lib/entries.mjs';
import { filesIn, fromRoot, root } from '../lib/project.mjs';

/** @typedef {import('./modules.mjs').BuiltModule} BuiltModule */
/** @typedef {import('./modules.mjs').Files} Files */

const TARGET = 'es2022';

/** `web` is the path from this build's folder to dist/web. @type {(built: BuiltModule[], web: string) => Files} */
function fallbacks(built, web) {
  return Object.fromEntries(
    FALLBACKS.map((entry) => {
      const up = entry.includes('/') ? '../' : './';
      const names = built.flatMap(({ name, js }) => (js && fallbackOf(name) === entry ? name : []));
      const lines = [
        `import { addTranslation } from '${up}backend/select.js';`,
        ...names.map((name) => `import ${name} from '${up}${web}generated/${name}.plain.js';`),
        // One call each: webpack 5.114's minifier drops the functions from `add({ a, b })`.
        ...names.map((name) => `addTranslation('${name}', ${name});`),
      ];
      return [`${entry}.js`, `${lines.join('\n')}\n`];
    }),
  );
}

/** @type {(built: BuiltModule[]) => Promise<{ web: Files, workerd: Files }>} */
export async function buildWeb(built) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: filesIn(fromRoot('ts'))
      .filter((file) => /(?<!\.d|-node)\.ts$/.test(file))
      .map((file) => `ts/${file}`),
    outdir: 'dist/web',
    format: 'esm',
    target: TARGET,
    write: false,
  });
  const shared = Object.fromEntries(
    outputFiles.map(({ path, text }) => [
      relative(fromRoot('dist/web'), path).replaceAll('\\', '/'),
      text || 'export {};\n',
    ]),
  );
  for (const name of ENTRIES) shared[`${name}.js`] = `export * from './${sourceOf(name)}.js';\n`;
  const web = { ...shared, ...fallbacks(built, '') };
  const workerd = { ...shared, ...fallbacks(built, '../web/') };

  // workerd compiles no bytes at run time, only the .wasm files that a worker imports.
  workerd['backend/wasm-probe.js'] = 'export function probeWasm() {}\n';
  for (const { name, wasm, js } of built) {
    if (js) web[`generated/${name}.plain.js`] = js;
    workerd[`generated/${name}.wasm`] = wasm;
    workerd[`generated/${name}.code.js`] =
      `import compiled from './${name}.wasm';\nexport default { wasm: () => compiled };\n`;
  }
  return { web, workerd };
}

/** Every entry point but `testing`, from dist/web. @type {(withFallback: boolean) => Promise<string>} */
export async function buildSingleFile(withFallback) {
  const lines = [
    ...ENTRIES.filter((name) => name !== 'testing').map((name) => `export * from './${name}.js';`),
    ...(withFallback ? FALLBACKS.map((name) => `import './${name}.js';`) : []),
  ];
  const { outputFiles } = await build({
    stdin: { contents: lines.join('\n'), resolveDir: fromRoot('dist/web') },
    bundle: true,
    minify: true,
    format: 'esm',
    target: TARGET,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}
