/** Takes docs/demo.png from a real exchange. Run `npm run build` first, and nothing beside it. */
import { join } from 'node:path';
import { buildPage } from '../../demo/build.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';
import { launchChromium } from '../../test/support/browser.mjs';
import { findChromium } from '../../test/support/needs.mjs';
import { openDemo } from '../../test/demo/browser.mjs';
import { startServer, temporaryFolder } from '../../test/demo/support.mjs';

await buildPage();
const folder = temporaryFolder();
const browser = await launchChromium(findChromium());
let server;
try {
  server = await startServer({ key: join(folder.path, 'key.pem') });
  const { page, until, verdict } = await openDemo(browser, server.url);
  await page.setViewport({ width: 1200, height: 1000 });
  await until('#methods-status', 'same answer');
  await page.$eval('#exchange-form', (form) => form.requestSubmit());
  if ((await verdict()) !== 'Secrets match') throw new Error('the exchange failed');
  const { y, height } = await (await page.$('#exchange .card')).boundingBox();
  const clip = { x: 0, y: 0, width: 1200, height: Math.floor(y + height) + 14 };
  await page.screenshot({ path: fromRoot('docs/demo.png'), clip });
} finally {
  await browser.close();
  await server?.stop();
  folder.remove();
}
