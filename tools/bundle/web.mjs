/**
 * dist/web, for browsers and React Native; dist/workerd and dist/edge, for runtimes that compile only
 * the .wasm files that a program imports; and the single files, for a page with no bundler.
 */
import { build } from 'esbuild';
import { ENTRIES, FALLBACKS, FAMILIES, PARTS, fallbackOf } from '../lib/entries.mjs';
import { fromRoot } from '../lib/project.mjs';
import { TARGET, sourcesFor } from './sources.mjs';

/** @typedef {import('./modules.mjs').BuiltModule} BuiltModule */
/** @typedef {import('./modules.mjs').Files} Files */

/** `web` is the path from this build's folder to dist/web. @type {(built: BuiltModule[], web: string) => Files} */
function fallbacks(built, web) {
  const translated = built.flatMap(({ name, js }) => (js ? name : []));
  return Object.fromEntries(
    FALLBACKS.map((entry) => {
      const up = entry.includes('/') ? '../' : './';
      const names = translated.filter(
        (name) => PARTS[entry]?.includes(name) ?? fallbackOf(name) === entry,
      );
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

/** @type {(path: string) => string} */
const importing = (path) =>
  `import compiled from '${path}';\nexport default { wasm: () => compiled };\n`;

/** @type {(sources: import('./sources.mjs').Sources, built: BuiltModule[]) => Record<string, Files>} */
export function buildWeb(sources, built) {
  const web = { ...sourcesFor(sources), ...fallbacks(built, '') };
  const workerd = { ...sourcesFor(sources, 'edge'), ...fallbacks(built, '../web/') };
  const edge = { ...workerd };
  for (const { name, wasm, js } of built) {
    if (js) web[`generated/${name}.plain.js`] = js;
    workerd[`generated/${name}.wasm`] = wasm;
    workerd[`generated/${name}.code.js`] = importing(`./${name}.wasm`);
    // Next.js and Nitro give a compiled module only with this ending, which workerd itself lacks.
    edge[`generated/${name}.code.js`] = importing(`../../workerd/generated/${name}.wasm?module`);
  }
  return { web, workerd, edge };
}

/** Every entry point but `testing`, from dist/web. @type {(withFallback: boolean) => Promise<string>} */
export async function buildSingleFile(withFallback) {
  const lines = [
    ...ENTRIES.filter((name) => name !== 'testing').map((name) => `export * from './${name}.js';`),
    ...(withFallback ? FAMILIES.map((name) => `import './${name}.js';`) : []),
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
