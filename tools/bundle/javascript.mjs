/** Builds everything in dist/ but the addon, from ts/ and the committed modules. */
import { existsSync, readFileSync } from 'node:fs';
import { embedModules, readModules } from './modules.mjs';
import { buildCores, buildNode } from './node.mjs';
import { buildServer } from './server.mjs';
import { compileSources } from './sources.mjs';
import { buildSingleFile, buildWeb } from './web.mjs';
import { digest, filesIn, fromRoot, writeFolder, writeIfChanged } from '../lib/project.mjs';

/** @type {(folder: string) => string[]} */
const pathsIn = (folder) =>
  existsSync(fromRoot(folder)) ? filesIn(fromRoot(folder)).map((file) => `${folder}/${file}`) : [];

/** @type {(paths: string[]) => string} */
const digestOf = (paths) =>
  digest(...paths.flatMap((path) => [path, readFileSync(fromRoot(path))]));

/**
 * Loading TypeScript takes longer than all the rest, so it waits until a source has changed.
 * @type {() => Promise<void>}
 */
async function updateTypes() {
  const stamp = fromRoot('build/types.stamp');
  const state = () =>
    digestOf([
      ...pathsIn('ts').filter((path) => !path.endsWith('.code.ts')),
      ...['dist/types', 'dist/types-5.0'].flatMap(pathsIn),
      ...['tools/bundle/types.mjs', 'tools/lib/entries.mjs', 'tsconfig.json'],
    ]);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === state()) return;
  const { buildTypes, forOldCompilers } = await import('./types.mjs');
  const types = buildTypes();
  writeFolder(fromRoot('dist/types'), types);
  writeFolder(fromRoot('dist/types-5.0'), forOldCompilers(types));
  writeIfChanged(stamp, state());
}

/** @type {() => Promise<void>} */
export async function buildJavaScript() {
  const built = readModules();
  embedModules(built);
  writeFolder(fromRoot('dist/node'), await buildNode(built));
  writeIfChanged(fromRoot('build/cores.cjs'), await buildCores(built));
  const sources = await compileSources();
  const builds = { ...buildWeb(sources, built), server: await buildServer(sources, built) };
  for (const [name, files] of Object.entries(builds)) writeFolder(fromRoot('dist', name), files);
  writeIfChanged(fromRoot('dist/ringkex.min.js'), await buildSingleFile(false));
  writeIfChanged(fromRoot('dist/ringkex-with-fallback.min.js'), await buildSingleFile(true));
  await updateTypes();
}
