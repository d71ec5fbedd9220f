/** The installed package in Bun, Deno, workerd and JavaScriptCore. */
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { findProgram } from '../../tools/lib/project.mjs';
import { need } from '../../support/needs.mjs';
import { bundle } from '../../support/bundle.mjs';
import { app, needAddon, outputOf, work, write } from './support/project.mjs';
import { bun, deno } from './support/runtimes.mjs';
import { verify } from './support/verify.mjs';
import { reportOfWorker } from './support/workerd.mjs';

const runIn = ({ program, args, env }, file, extra) =>
  outputOf(program, [...args, file], { env: { ...env, ...extra } });

describe('Bun', () => {
  test.for(['main.js', 'main.cjs'])('runs %s on the addon', async (file, context) => {
    needAddon(context);
    await verify(await runIn(bun(context), file), 'native');
  });

  test('runs on WASM', async (context) => {
    await verify(await runIn(bun(context), 'main.js', { RINGKEX_BACKEND: 'wasm' }), 'wasm');
  });
});

describe('Deno', () => {
  test('runs on WASM with no permission', async (context) => {
    await verify(await runIn(deno(context), 'main.js'), 'wasm');
  });

  test('runs on the addon when allowed to', async (context) => {
    needAddon(context);
    await verify(await runIn(deno(context, '--allow-read', '--allow-ffi'), 'main.js'), 'native');
  });
});

describe('workerd', () => {
  /** Bundles as wrangler does, and runs the job. */
  async function runWorker(context, name, prelude, conditions) {
    const cwd = join(work, name);
    const contents = `${prelude}
      import * as api from './api.js';
      import { job } from './job.js';
      export default { async test() {
        const report = await api.init().then(() => job(api)).catch(({ code, message }) => ({ code, message }));
        console.log('REPORT ' + JSON.stringify(report));
      } };`;
    await build({
      stdin: { contents, resolveDir: app },
      outfile: join(cwd, 'worker.js'),
      bundle: true,
      format: 'esm',
      conditions,
      loader: { '.wasm': 'copy' },
    });
    return reportOfWorker(context, cwd);
  }

  const CONDITIONS = ['workerd', 'worker', 'browser'];

  test('imports the .wasm files, and runs on WASM', async (context) => {
    await verify(await runWorker(context, 'workerd', '', CONDITIONS), 'wasm');
  });

  test('prefers WASM to an imported fallback', async (context) => {
    const prelude = "import './fallbacks.js';";
    await verify(await runWorker(context, 'workerd-fallback', prelude, CONDITIONS), 'wasm');
  });

  test('refuses the browser build, which is why it has its own', async (context) => {
    expect(await runWorker(context, 'workerd-bytes', '', ['browser'])).toEqual({
      code: 'UNAVAILABLE',
      message: expect.stringContaining('ringkex/fallback'),
    });
  });
});

describe("jsc, Safari's engine with no web API at all", () => {
  /** As some polyfills do, it fills the whole buffer behind a view. Not secure: for this test. */
  const POLYFILL = `globalThis.crypto = { getRandomValues(view) {
    const all = new Uint8Array(view.buffer);
    for (let i = 0; i < all.length; i++) all[i] = Math.random() * 256;
    return view;
  } };`;

  async function jsc(context, name, prelude, flags = []) {
    const { text } = await bundle(
      `${prelude}
      import * as api from './api.js';
      import { job } from './job.js';
      job(api)
        .catch(({ code, message }) => ({ code, message }))
        .then((report) => print(JSON.stringify(report)));`,
      app,
    );
    const cwd = write(join(work, 'jsc'), { [name]: text });
    return outputOf(need(context, findProgram('jsc'), 'jsc'), [...flags, name], { cwd });
  }

  test('runs on WASM, with a careless polyfill for randomness', async (context) => {
    await verify(await jsc(context, 'wasm.js', POLYFILL), 'wasm');
  });

  test('runs on JavaScript with no JIT and no WASM, as in Lockdown Mode', async (context) => {
    const prelude = `import './fallbacks.js'; ${POLYFILL}`;
    const report = await jsc(context, 'js.js', prelude, ['--useJIT=false', '--useWasm=false']);
    await verify(report, 'js');
  });

  test('with no secure randomness, names the fix', async (context) => {
    expect(await jsc(context, 'bare.js', '')).toEqual({
      code: 'UNAVAILABLE',
      message: expect.stringContaining('getRandomValues'),
    });
  });
});
