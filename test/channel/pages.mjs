/** Browsers for the channel's tests. */
import { afterAll } from 'vitest';
import { launchChromium, launchFirefox } from '../../support/browser.mjs';
import { findChromium, findFirefox, need } from '../../support/needs.mjs';

const KINDS = { Chromium: [findChromium, launchChromium], Firefox: [findFirefox, launchFirefox] };

export const BROWSERS = Object.keys(KINDS);

/** Returns a function that opens a page for one test. The tests of a suite share the browser. */
export function useBrowser(name, ...settings) {
  const [find, launch] = KINDS[name];
  let browser;
  afterAll(async () => (await browser)?.close());
  return async (context, url) => {
    browser ??= launch(need(context, find(), name), ...settings);
    const page = await (await browser).newPage();
    context.onTestFinished(() => page.close());
    page.setDefaultTimeout(120_000);
    await page.goto(url);
    return page;
  };
}
