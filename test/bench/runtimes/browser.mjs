/** A browser as a runtime: each session is a page in a fresh context, with empty caches. */
import { readFileSync, readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import { fromRoot, root } from '../../../scripts/lib/project.mjs';
import { serve } from '../../support/browser.mjs';
import { SCHEMES } from '../cases.mjs';

/** Cross-origin isolation gives a page its finest clock. */
const HEADERS = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

async function siteFiles(built) {
  const { outputFiles } = await build({
    entryPoints: [fromRoot('test/bench/runtimes/page-session.mjs')],
    outdir: fromRoot('build/site'),
    write: false,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    external: ['node:*'],
    // An alias is resolved from the working directory, where the package's exports apply.
    alias: { ringkex: 'ringkex' },
    absWorkingDir: root,
  });
  const files = Object.fromEntries(
    outputFiles.map(({ path, contents }) => [`/${basename(path)}`, contents]),
  );
  // liboqs-js imports these by a computed path, which a bundler cannot follow.
  for (const { id } of SCHEMES.filter(({ size }) => size)) {
    files[`/dist/${id}.min.js`] = readFileSync(
      fromRoot(`test/node_modules/@oqs/liboqs-js/dist/${id}.min.js`),
    );
  }
  for (const folder of built.rustWasm ? readdirSync(built.rustWasm) : []) {
    for (const name of ['rivals.js', 'rivals_bg.wasm']) {
      files[`/rust/${folder}/${name}`] = readFileSync(join(built.rustWasm, folder, name));
    }
  }
  if (built.wasmFloor) files['/floor.wasm'] = readFileSync(built.wasmFloor);
  return files;
}

/** Waits, for at most `limitMs`, until the work that follows a launch or a new page has died down. */
async function settle(limitMs) {
  const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.sys, 0);
  for (let waited = 0; waited < limitMs; waited += 100) {
    const before = busyMs();
    await sleep(100);
    if (busyMs() - before <= 20) return;
  }
}

export async function startBrowser(name, launch, built) {
  const files = await siteFiles(built);
  const browser = await launch();
  const server = await serve(files, HEADERS);
  await settle(5000);
  return {
    version: `${name} ${(await browser.version()).match(/[\d.]+/)[0]}`,
    async open() {
      const context = await browser.createBrowserContext();
      const page = await context.newPage();
      await page.goto(server.url);
      await page.evaluate(async (built) => {
        globalThis.session = (await import('/page-session.js')).start(built);
      }, built);
      await settle(1000);
      return {
        call: (method, ...args) =>
          page.evaluate((method, args) => globalThis.session[method](...args), method, args),
        close: () => context.close(),
      };
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
