import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { xwing } from 'ringkex';
import { open, seal } from 'ringkex/hpke';
import { exportPrivateKey } from 'ringkex/keys';
import { expect, test } from 'vitest';
import { fromRoot, root } from '../../tools/lib/project.mjs';
import { utf8 } from '../lib/hpke.mjs';
import { launchChromium, serve } from '../../support/browser.mjs';
import { findChromium, need } from '../../support/needs.mjs';
import { expectAgreement, webCryptoComparisons } from './support.mjs';

test("secrets, keys and messages go to and from Chromium's WebCrypto", async (context) => {
  const browser = await launchChromium(need(context, findChromium(), 'Chromium'));
  context.onTestFinished(() => browser.close());
  const { outputFiles } = await build({
    stdin: {
      contents: readFileSync(fromRoot('test/interop/webcrypto-peer.mjs')),
      resolveDir: root,
    },
    bundle: true,
    globalName: 'peer',
    write: false,
  });
  const server = await serve({ '/peer.js': outputFiles[0].text });
  context.onTestFinished(server.close);
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.addScriptTag({ url: '/peer.js' });
  const call = (method, ...args) =>
    page.evaluate((method, args) => globalThis.peer[method](...args), method, args);
  expect(await call('backend')).toBe('wasm');

  const { publicKey, privateKey } = xwing.generateKeyPair();
  const sealed = await seal(publicKey, utf8('there and back'));
  const returned = await call('reseal', exportPrivateKey(privateKey, 'pem'), [...sealed]);
  expect(await open(privateKey, Uint8Array.from(returned))).toEqual(utf8('there and back'));

  const hasKems = await page.evaluate("SubtleCrypto.supports?.('generateKey', 'MLKEM768-X25519')");
  need(context, hasKems, 'a Chromium whose WebCrypto has ML-KEM and X-Wing');
  // Chromium has no ML-KEM-512.
  for (const name of ['mlkem768', 'mlkem1024', 'xwing']) {
    expectAgreement(await call('withWebCrypto', name), webCryptoComparisons(name));
  }
});
