/** The page of examples/request in real browsers. */
import { expect, test } from 'vitest';
import { launchChromium, launchFirefox } from '../../support/browser.mjs';
import { findChromium, findFirefox, need } from '../../support/needs.mjs';
import { startExample } from './example.mjs';

test.for([
  ['Chromium', findChromium, launchChromium],
  ['Firefox', findFirefox, launchFirefox],
])('%s gets its answer, also after the key is replaced', async ([name, find, launch], context) => {
  const browser = await launch(need(context, find(), name));
  context.onTestFinished(() => browser.close());
  const { url, passAnHour } = await startExample(context);
  const page = await browser.newPage();
  await page.goto(url);

  async function type(text) {
    await page.$eval('output', (output) => output.replaceChildren());
    await page.type('input', `${text}\n`);
    const output = await page.waitForSelector('output:not(:empty)');
    return output.evaluate(({ textContent }) => textContent);
  }
  expect(await type('<b>hi')).toBe('<B>HI');
  await passAnHour();
  await passAnHour();
  expect(await type(' again')).toBe('<B>HI AGAIN');
});
