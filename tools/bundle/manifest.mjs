/** The parts of package.json that follow from the list of entry points. */
import { readFileSync } from 'node:fs';
import { ENTRIES, FALLBACKS } from '../lib/entries.mjs';
import { fromRoot, writeIfChanged } from '../lib/project.mjs';

/** The compilers whose typed arrays take no type argument. */
const OLD_TYPESCRIPT = '<5.7';

/** @type {(folder: string, entry: string) => object} */
const typesIn = (folder, entry) => ({
  import: `./dist/${folder}/${entry}.d.mts`,
  default: `./dist/${folder}/${entry}.d.ts`,
});

/**
 * Conditions are tried in order.
 * - `edge-light` is Next.js's, and `unwasm` is Nitro's plugin for .wasm files.
 * - Only bundlers set `module`. It also keeps their `require` on the same build as their `import`.
 * - `require` gives Jest under jsdom something that it can load.
 * @type {(entry: string) => object}
 */
const conditionsOf = (entry) => ({
  [`types@${OLD_TYPESCRIPT}`]: typesIn('types-5.0', entry),
  types: typesIn('types', entry),
  workerd: { unwasm: `./dist/edge/${entry}.js`, default: `./dist/workerd/${entry}.js` },
  'edge-light': `./dist/edge/${entry}.js`,
  node: {
    module: `./dist/server/${entry}.js`,
    import: `./dist/node/${entry}.mjs`,
    default: `./dist/node/${entry}.cjs`,
  },
  module: `./dist/web/${entry}.js`,
  require: `./dist/node/${entry}.cjs`,
  default: `./dist/web/${entry}.js`,
});

/** @type {() => { exports: object, typesVersions: object }} */
function entryFields() {
  const subpaths = [...ENTRIES, ...FALLBACKS].filter((entry) => entry !== 'index');
  /** @type {(folder: string) => object} */
  const pathsIn = (folder) =>
    Object.fromEntries(subpaths.map((entry) => [entry, [`./dist/${folder}/${entry}.d.ts`]]));
  return {
    typesVersions: {
      [OLD_TYPESCRIPT]: {
        ...pathsIn('types-5.0'),
        'dist/types/index.d.ts': ['./dist/types-5.0/index.d.ts'],
      },
      '*': pathsIn('types'),
    },
    exports: {
      '.': conditionsOf('index'),
      ...Object.fromEntries(subpaths.map((entry) => [`./${entry}`, conditionsOf(entry)])),
      './package.json': './package.json',
    },
  };
}

/** Says whether package.json has them, after writing them if `fix`. @type {(fix: boolean) => boolean} */
export function checkManifest(fix) {
  const path = fromRoot('package.json');
  const text = readFileSync(path, 'utf8');
  const wanted = `${JSON.stringify({ ...JSON.parse(text), ...entryFields() }, undefined, 2)}\n`;
  if (fix) writeIfChanged(path, wanted);
  else if (text !== wanted) console.error('package.json disagrees with tools/lib/entries.mjs.');
  return fix || text === wanted;
}
