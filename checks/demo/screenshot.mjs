/**
 * Takes the pictures in demo/ from a real exchange, chat and upload.
 * Run `npm run build` first, and nothing beside it.
 */
import { join } from 'node:path';
import { buildPage } from '../../demo/build.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';
import { launchChromium } from '../../support/browser.mjs';
import { findChromium } from '../../support/needs.mjs';
import { openDemo } from '../../support/demo/browser.mjs';
import { startServer, temporaryFolder } from '../../support/demo/server.mjs';

await buildPage();
const folder = temporaryFolder();
const browser = await launchChromium(findChromium());
let server;
try {
  server = await startServer({ key: join(folder.path, 'key.pem') });
  const { page, press, until, verdict } = await openDemo(browser, server.url);
  await page.setViewport({ width: 1200, height: 1000 });
  await until('#methods-status', 'same answer');
  await page.$eval('#exchange-form', (form) => form.requestSubmit());
  if ((await verdict()) !== 'Secrets match') throw new Error('the exchange failed');

  /** From the top of one element to the bottom of another, across the page. */
  async function photograph(file, from, to) {
    await page.evaluate(() => scrollTo(0, 0));
    const [first, last] = await Promise.all(
      [from, to].map(async (selector) => (await page.$(selector)).boundingBox()),
    );
    const y = Math.max(0, Math.floor(first.y) - 14);
    const clip = { x: 0, y, width: 1200, height: Math.floor(last.y + last.height) + 14 - y };
    await page.screenshot({ path: fromRoot('demo', file), clip });
  }
  await photograph('demo.png', 'body', '#exchange .card');

  // The first handshake compiles its code.
  for (let i = 0; i < 2; i++) {
    await press('#chat-connect');
    await until('#chat-verdict', 'Channel open');
  }
  await press('#chat-send');
  await until('#chat-log', 'I opened your');
  await press('#file-make');
  await until('#file-verdict', 'Complete');
  await photograph('demo-channel.png', '#channel', '#channel');
} finally {
  await browser.close();
  await server?.stop();
  folder.remove();
}
