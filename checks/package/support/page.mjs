/** Opens pages in a real browser. */
import { afterAll } from 'vitest';
import { launchChromium, launchFirefox, serve } from '../../../support/browser.mjs';
import { findChromium, findFirefox, need } from '../../../support/needs.mjs';

export const HTML = '<!doctype html><script type="module" src="/page.js"></script>';

/** Returns a function that gives one browser to all the tests of a file. */
function shared(name, find, launch) {
  let browser;
  afterAll(async () => (await browser)?.close());
  return (context) => (browser ??= launch(need(context, find(), name)));
}

export const useChromium = (flags) =>
  shared('Chromium', findChromium, (path) => launchChromium(path, flags));
export const useFirefox = () => shared('Firefox', findFirefox, launchFirefox);

/** Browsers ask for one unprompted. */
const isIcon = (url) => url?.endsWith('/favicon.ico');

/** Resolves to the page's `globalThis.result`, and to what it complained of and fetched. */
export async function visit(browser, url) {
  const page = await (await browser).newPage();
  const complaints = [];
  const requests = [];
  page.on('console', (message) => {
    if (isIcon(message.location().url)) return;
    if (['error', 'warn'].includes(message.type())) complaints.push(message.text());
  });
  page.on('pageerror', (error) => complaints.push(String(error)));
  page.on('request', (request) => requests.push(request.url()));
  try {
    await page.goto(url);
    const result = await page.evaluate('globalThis.result');
    if (result === undefined) throw new Error(`the page gave no result\n${complaints.join('\n')}`);
    return { result, complaints, requests: requests.filter((url) => !isIcon(url)) };
  } finally {
    await page.close();
  }
}

/** Serves these files, under a page that loads /page.js, and visits it. */
export async function open(browser, files, policy) {
  const server = await serve(
    { '/': HTML, ...files },
    policy ? { 'content-security-policy': policy } : {},
  );
  try {
    return await visit(browser, server.url);
  } finally {
    await server.close();
  }
}
