/** Pages in Chromium and Firefox: strict ones, workers, and pages with no bundler. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bundle } from '../../support/bundle.mjs';
import { open, useChromium, useFirefox } from './support/page.mjs';
import { app, installed } from './support/project.mjs';
import { verify } from './support/verify.mjs';

const BROWSERS = { Chromium: useChromium(), Firefox: useFirefox() };
const STRICT = "default-src 'self'";

const site = async (source) => ({ '/page.js': (await bundle(source, app)).text });

const withoutBundler = (file) => ({
  '/ringkex.js': readFileSync(join(installed, 'dist', file)),
  '/job.js': readFileSync(join(app, 'job.js')),
  '/page.js': `import * as api from '/ringkex.js';
    import { job } from '/job.js';
    globalThis.result = job(api);`,
});

describe.for(Object.keys(BROWSERS))('%s', (name) => {
  const browser = BROWSERS[name];

  test("runs on WASM where the policy has 'wasm-unsafe-eval'", async (context) => {
    const files = await site(`import './fallbacks.js';
      import * as api from './api.js';
      import { job } from './job.js';
      globalThis.result = api.init().then(() => job(api));`);
    const policy = `${STRICT}; script-src 'self' 'wasm-unsafe-eval'`;
    const { result, complaints } = await open(browser(context), files, policy);
    expect(complaints).toEqual([]);
    await verify(result, 'wasm');
  });

  test(`runs on JavaScript under ${STRICT}, and fetches nothing`, async (context) => {
    const files = await site("import './fallbacks.js'; import './page.js';");
    const { result, requests } = await open(browser(context), files, STRICT);
    await verify(result, 'js');
    expect(requests.filter((url) => !/^http:\/\/127\.0\.0\.1:\d+\/(page\.js)?$/.test(url))).toEqual(
      [],
    );
  });

  test(`under ${STRICT} with no fallback, names both fixes`, async (context) => {
    const files = await site(`import { xwing } from 'ringkex';
      try { xwing.generateKeyPair(); } catch ({ code, message }) { globalThis.result = { code, message }; }`);
    const { result } = await open(browser(context), files, STRICT);
    expect(result.code).toBe('UNAVAILABLE');
    expect(result.message).toMatch(/'ringkex\/fallback'.*'wasm-unsafe-eval'/);
  });

  test('runs in a Web Worker', async (context) => {
    const worker = await bundle("import './page.js'; globalThis.result.then(postMessage);", app);
    const { result } = await open(browser(context), {
      '/worker.js': worker.text,
      '/page.js': `globalThis.result = new Promise((resolve, reject) => {
        const worker = new Worker('/worker.js');
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      });`,
    });
    await verify(result, 'wasm');
  });

  test('runs from the single file', async (context) => {
    const { result, complaints } = await open(browser(context), withoutBundler('ringkex.min.js'));
    expect(complaints).toEqual([]);
    await verify(result, 'wasm');
  });

  test(`runs from the single file with the fallback, under ${STRICT}`, async (context) => {
    const files = withoutBundler('ringkex-with-fallback.min.js');
    await verify((await open(browser(context), files, STRICT)).result, 'js');
  });
});

test("demanding 'js' breaks no policy, so a strict page reports nothing", async (context) => {
  const files = await site(`import 'ringkex/fallback';
    import { init, xwing } from 'ringkex';
    const violations = [];
    addEventListener('securitypolicyviolation', ({ blockedURI }) => violations.push(blockedURI));
    globalThis.result = init({ backend: 'js' }).then(async () => {
      xwing.generateKeyPair();
      // A violation on purpose, which is reported after any earlier one.
      const reported = new Promise((resolve) => addEventListener('securitypolicyviolation', resolve));
      new Image().src = 'data:,';
      await reported;
      return violations;
    });`);
  expect((await open(BROWSERS.Chromium(context), files, STRICT)).result).toEqual(['data']);
});
