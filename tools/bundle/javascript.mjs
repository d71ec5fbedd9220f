/** Builds everything in dist/ but the addons, from ts/ and the committed modules. */
import { existsSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { digest, filesIn, fromRoot, writeFolder, writeIfChanged } from '../lib/project.mjs';
import { buildEsm, buildSingleFile, compileSources } from './esm.mjs';
import { readModules } from './modules.mjs';
import { buildCores, buildNode } from './node.mjs';

const SINGLE_FILES = { 'ringkex.min.js': false, 'ringkex-with-fallback.min.js': true };

/** Anything else in dist/ is left from another commit, and would be packed. */
const DIST = ['esm', 'native', 'node', 'types', ...Object.keys(SINGLE_FILES)];

/** @type {(folder: string) => string[]} */
const pathsIn = (folder) =>
  existsSync(fromRoot(folder)) ? filesIn(fromRoot(folder)).map((file) => `${folder}/${file}`) : [];

/**
 * Loading TypeScript takes longer than all the rest, so it waits until an input has changed.
 * @type {() => Promise<void>}
 */
async function updateTypes() {
  const stamp = fromRoot('build/types.stamp');
  const settings = ['tsconfig.json', 'package.json', 'tools/lib/entries.mjs'];
  const state = () => {
    const paths = [...['ts', 'dist/types', 'tools/bundle'].flatMap(pathsIn), ...settings];
    return digest(...paths.flatMap((path) => [path, readFileSync(fromRoot(path))]));
  };
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === state()) return;
  const { buildTypes } = await import('./types.mjs');
  writeFolder(fromRoot('dist/types'), buildTypes());
  writeIfChanged(stamp, state());
}

/** @type {() => Promise<void>} */
export async function buildJavaScript() {
  const [sources, built] = [await compileSources(), readModules()];
  writeFolder(fromRoot('dist/esm'), buildEsm(sources, built));
  writeFolder(fromRoot('dist/node'), await buildNode(sources, built));
  writeIfChanged(fromRoot('build/cores.cjs'), await buildCores(sources, built));
  for (const [file, withFallback] of Object.entries(SINGLE_FILES)) {
    writeIfChanged(fromRoot('dist', file), await buildSingleFile(withFallback));
  }
  await updateTypes();
  for (const name of readdirSync(fromRoot('dist'))) {
    if (!DIST.includes(name)) rmSync(fromRoot('dist', name), { recursive: true });
  }
}
