/** An ES module for each source file, so that any bundler can drop whole files. */
import { relative } from 'node:path';
import { build } from 'esbuild';
import { ENTRIES, sourceOf } from '../lib/entries.mjs';
import { filesIn, fromRoot, root } from '../lib/project.mjs';

/** @typedef {Record<string, string>} Sources By their paths below a build's folder. */

/** Nothing is lowered: test/structure/language.mjs holds the sources to an older level than this. */
export const TARGET = 'es2022';

/** Every source file, and a file for each entry point. @type {() => Promise<Sources>} */
export async function compileSources() {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: filesIn(fromRoot('ts'))
      .filter((file) => /(?<!\.d)\.ts$/.test(file))
      .map((file) => `ts/${file}`),
    outdir: 'dist',
    format: 'esm',
    target: TARGET,
    write: false,
  });
  return Object.fromEntries([
    ...outputFiles.map(({ path, text }) => [
      relative(fromRoot('dist'), path).replaceAll('\\', '/'),
      text || 'export {};\n',
    ]),
    ...ENTRIES.map((name) => [`${name}.js`, `export * from './${sourceOf(name)}.js';\n`]),
  ]);
}

const FOR_ONE_HOST = /-(node|server|edge)\.js$/;

/**
 * The files for these hosts, of which the last has the last word. A file whose name ends in a
 * host's takes the place of the one without the ending. Other hosts' files are left out.
 * @type {(sources: Sources, ...hosts: ('node' | 'server' | 'edge')[]) => Sources}
 */
export function sourcesFor(sources, ...hosts) {
  const all = Object.entries(sources);
  return Object.fromEntries([
    ...all.filter(([file]) => !FOR_ONE_HOST.test(file)),
    ...hosts
      .flatMap((host) => all.filter(([file]) => file.endsWith(`-${host}.js`)))
      .map(([file, text]) => [file.replace(FOR_ONE_HOST, '.js'), text]),
  ]);
}
