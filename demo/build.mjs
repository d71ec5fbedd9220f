/** Bundles the page into a folder that the demo's server, or any static host, can serve. */
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { fromRoot, installPackages } from '../tools/lib/project.mjs';
import { CONTENT_POLICY } from './server/headers.mjs';

const ENTRIES = [
  'main.ts',
  'polynomials/methods-worker.ts',
  'race/race-worker.ts',
  'style.css',
  'icon.svg',
];

export async function buildPage(outdir = fromRoot('build/demo')) {
  installPackages('demo/rivals');
  rmSync(outdir, { recursive: true, force: true });
  await build({
    entryPoints: ENTRIES.map((name) => fromRoot('demo/page', name)),
    entryNames: '[name]',
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    loader: { '.svg': 'copy' },
    // 'ringkex' must resolve as it does for a user: through package.json, to the built files.
    tsconfigRaw: {},
  });
  // A static host sends no policy, so the page carries its own.
  const page = readFileSync(fromRoot('demo/page/index.html'), 'utf8');
  writeFileSync(join(outdir, 'index.html'), page.replace('{{policy}}', CONTENT_POLICY));
  // The Node server answers this path itself. From any other host, the page learns it is alone.
  writeFileSync(join(outdir, 'server.json'), 'null\n');
}
