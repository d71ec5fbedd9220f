/** The parts of package.json that follow from the list of entry points. */
import { readFileSync } from 'node:fs';
import { ENTRIES, FALLBACKS } from '../lib/entries.mjs';
import { fromRoot, writeIfChanged } from '../lib/project.mjs';

/**
 * Conditions are tried in order. `module` keeps a bundler's `require` on the browser build, and
 * `require` gives Jest under jsdom something that it can load.
 * @type {(entry: string) => object}
 */
const conditionsOf = (entry) => ({
  types: { import: `./dist/types/${entry}.d.mts`, default: `./dist/types/${entry}.d.ts` },
  workerd: `./dist/workerd/${entry}.js`,
  node: { import: `./dist/node/${entry}.mjs`, default: `./dist/node/${entry}.cjs` },
  module: `./dist/web/${entry}.js`,
  require: `./dist/node/${entry}.cjs`,
  default: `./dist/web/${entry}.js`,
});

/** @type {() => { exports: object, typesVersions: object }} */
function entryFields() {
  const subpaths = [...ENTRIES, ...FALLBACKS].filter((entry) => entry !== 'index');
  return {
    typesVersions: {
      '*': Object.fromEntries(subpaths.map((entry) => [entry, [`./dist/types/${entry}.d.ts`]])),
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
