import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { root } from '../../tools/lib/project.mjs';
import { launchChromium, serve } from '../../support/browser.mjs';
import { findChromium, need } from '../../support/needs.mjs';
import { SETS } from './sets.mjs';

test('Chromium exchanges keys with Node, in both roles', async (context) => {
  const chromium = need(context, findChromium(), 'Chromium');
  const contents = "import * as ringkex from 'ringkex'; globalThis.ringkex = ringkex;";
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    write: false,
  });
  const server = await serve({ '/ringkex.js': outputFiles[0].text });
  context.onTestFinished(server.close);
  const browser = await launchChromium(chromium);
  context.onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.addScriptTag({ url: '/ringkex.js' });

  for (const { k, kem } of SETS) {
    const ours = kem.generateKeyPair();
    const reply = await page.evaluate(
      (name, key) => {
        const kem = globalThis.ringkex[name];
        const { ciphertext, sharedSecret } = kem.encapsulate(new Uint8Array(key));
        const { publicKey, privateKey } = kem.generateKeyPair();
        globalThis.finish = (bytes) => [...kem.decapsulate(privateKey, new Uint8Array(bytes))];
        return {
          ciphertext: [...ciphertext],
          secret: [...sharedSecret],
          key: [...publicKey.toBytes()],
        };
      },
      `mlkem${256 * k}`,
      [...ours.publicKey.toBytes()],
    );
    expect([...kem.decapsulate(ours.privateKey, new Uint8Array(reply.ciphertext))]).toEqual(
      reply.secret,
    );

    const { ciphertext, sharedSecret } = kem.encapsulate(new Uint8Array(reply.key));
    expect(await page.evaluate((bytes) => globalThis.finish(bytes), [...ciphertext])).toEqual([
      ...sharedSecret,
    ]);
  }
  expect(await page.evaluate(() => globalThis.ringkex.backend())).toBe('wasm');
});
