/** A browser as a runtime: each session is a page in a fresh context, with empty caches. */
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import { fromRoot } from '../../tools/lib/project.mjs';
import { serve } from '../../support/browser.mjs';
import { SCHEMES } from '../cases.mjs';

/** Cross-origin isolation gives a page its finest clock. */
const HEADERS = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

/** What a page imports from a copy of the package, by the name that it is served under. */
const ENTRIES = {
  ringkex: "export { mlkem512, mlkem768, mlkem1024, xwing } from 'ringkex';",
  'ringkex/hpke': "export { open, openSync, seal, sealSync } from 'ringkex/hpke';",
  'ringkex/poly': "export { createRing, createRnsRing } from 'ringkex/poly';",
  'ringkex/research': "export { newhope, nttru } from 'ringkex/research';",
};
/** This is a separate bundle, so that it adds nothing to what a first call downloads. */
const COMPATIBLE_ENTRY = `
  export { mlkem768p256, mlkem1024p384, xwing } from 'ringkex';
  export * from 'ringkex/hpke';
  export * from 'ringkex/noble';`;
const PLAIN_ENTRY = `
  import 'ringkex/fallback';
  import 'ringkex/poly/fallback';
  import 'ringkex/research/fallback';
  import { init } from 'ringkex';
  export const ready = init({ backend: 'js' });`;

/** Resolves to the bundled files, by their paths below `url`. */
async function bundle(entryPoints, url) {
  const outdir = fromRoot('build/site');
  const { outputFiles } = await build({
    entryPoints,
    outdir,
    write: false,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    external: ['node:*'],
  });
  return Object.fromEntries(
    outputFiles.map(({ path, contents }) => [
      `${url}/${relative(outdir, path).replaceAll('\\', '/')}`,
      contents,
    ]),
  );
}

/** The entry files are put inside the copy, where the package's name means that copy. */
function bundleEntries({ folder, url }, entries) {
  const entryPoints = Object.entries(entries).map(([name, text]) => {
    const file = join(folder, `page-${basename(name)}.mjs`);
    writeFileSync(file, text);
    return { in: file, out: name };
  });
  return bundle(entryPoints, url);
}

const bundleCopy = async (copy) => ({
  ...(await bundleEntries(copy, {
    ...ENTRIES,
    ...(copy.backend === 'js' && { plain: PLAIN_ENTRY }),
  })),
  ...(await bundleEntries(copy, { compatible: COMPATIBLE_ENTRY })),
});

/** A page has no addon. */
const copiesForPage = (copies) =>
  copies
    .filter(({ backend }) => backend !== 'native')
    .map((copy) => ({ ...copy, url: `/${basename(copy.folder)}` }));

async function siteFiles(built) {
  const files = await bundle([fromRoot('bench/runtimes/page-session.mjs')], '');
  for (const copy of built.copies) Object.assign(files, await bundleCopy(copy));
  // liboqs-js imports these by a computed path, which a bundler cannot follow.
  for (const { id } of SCHEMES.filter(({ size }) => size)) {
    files[`/dist/${id}.min.js`] = readFileSync(
      fromRoot(`bench/node_modules/@oqs/liboqs-js/dist/${id}.min.js`),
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

export async function startBrowser(name, launch, prepared) {
  const built = { ...prepared, copies: copiesForPage(prepared.copies) };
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
