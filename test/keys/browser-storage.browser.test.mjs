import { xwing } from 'ringkex';
import { expect, test } from 'vitest';
import { root } from '../../tools/lib/project.mjs';
import { read } from '../docs/pages.mjs';
import { launchChromium, serve } from '../../support/browser.mjs';
import { bundle } from '../../support/bundle.mjs';
import { findChromium, need } from '../../support/needs.mjs';

/** Runs in the page. Gives the secret from two calls that race, and what the database holds. */
async function visit(ciphertext) {
  const { recipe, indexedDB } = globalThis;
  const [key, rival] = await Promise.all([recipe.loadKey(), recipe.loadKey()]);
  const done = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const db = await done(indexedDB.open('my-app'));
  const { wrapper } = await done(db.transaction('keys').objectStore('keys').get('mine'));
  return {
    publicKey: [...key.publicKey.toBytes()],
    agree: key.publicKey.equals(rival.publicKey),
    extractable: wrapper.extractable,
    secret: ciphertext && [...key.kem.decapsulate(key, new Uint8Array(ciphertext))],
  };
}

test("the docs' recipe keeps a key across a reload in Chromium", async (context) => {
  const chromium = need(context, findChromium(), 'Chromium');
  const [, recipe] = /^## Keep a key in a browser$[^]*?```js\n([^]*?)```/m.exec(
    read('docs/keys.md'),
  );
  const { text } = await bundle(recipe, root, { globalName: 'recipe' });
  const server = await serve({ '/': '<script src="/recipe.js"></script>', '/recipe.js': text });
  context.onTestFinished(server.close);
  const browser = await launchChromium(chromium);
  context.onTestFinished(() => browser.close());
  const page = await browser.newPage();

  await page.goto(server.url);
  const first = await page.evaluate(visit);
  expect(first).toMatchObject({ agree: true, extractable: false });
  const { ciphertext, sharedSecret } = xwing.encapsulate(new Uint8Array(first.publicKey));
  await page.reload();
  expect(await page.evaluate(visit, [...ciphertext])).toEqual({
    ...first,
    secret: [...sharedSecret],
  });
});
