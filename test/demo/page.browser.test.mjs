import { join } from 'node:path';
import axe from 'axe-core';
import { afterAll, afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { buildPage } from '../../demo/build.mjs';
import { PRESETS } from '../../demo/page/polynomials/rings.ts';
import { launchChromium } from '../../support/browser.mjs';
import { findChromium, need } from '../../support/needs.mjs';
import { openDemo, serveStatically } from '../../support/demo/browser.mjs';
import { startServer, temporaryFolder } from '../../support/demo/server.mjs';

const MARKUP = '<img src=x onerror=alert(1)>';

const folder = temporaryFolder();
const options = { key: join(folder.path, 'key.pem'), page: join(folder.path, 'page') };
let browser, server, demo, page;

beforeEach(async (context) => {
  const chromium = need(context, findChromium(), 'Chromium');
  if (demo) return;
  await buildPage(options.page);
  server = await startServer(options);
  browser = await launchChromium(chromium);
  demo = await openDemo(browser, server.url);
  page = demo.page;
  await demo.verdict();
});

afterEach(() => expect(demo?.problems.splice(0) ?? []).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await server?.stop();
  folder.remove();
});

async function openAnother(url, prepare) {
  const another = await openDemo(browser, url, prepare);
  onTestFinished(() => another.page.close());
  return another;
}

describe('the exchange', () => {
  async function flip(bit) {
    await page.click('#flip');
    onTestFinished(() => page.click('#flip'));
    await page.$eval('#bit', (slider, value) => Object.assign(slider, { value }).focus(), bit + 1);
    await page.keyboard.press('ArrowLeft');
    return demo.verdict();
  }

  test('names both backends', async () => {
    const { backend } = await (await fetch(`${server.url}/server.json`)).json();
    expect(await demo.text('#page-backend')).toBe('WASM SIMD');
    const addon = { x64: 'AVX2 addon', arm64: 'NEON addon' }[process.arch];
    expect(await demo.text('#server-backend')).toBe(backend === 'native' ? addon : 'WASM SIMD');
    expect(await demo.texts('.alone:not([hidden])')).toEqual([]);
  });

  test.for([
    ['ML-KEM-512', '800', '768', 'Secrets differ'],
    ['ML-KEM-768', '1,184', '1,088', 'Secrets differ'],
    ['ML-KEM-1024', '1,568', '1,568', 'Secrets differ'],
    ['NewHope', '1,824', '2,048', 'Secrets differ'],
    ['NTTRU', '1,248', '1,248', 'Ciphertext rejected'],
    ['X-Wing', '1,216', '1,120', 'Secrets differ'],
  ])('runs %s, whole and with a bit flipped', async ([name, publicKey, ciphertext, flipped]) => {
    await page.click(`input[value="${name}"]`);
    expect(await demo.verdict()).toBe('Secrets match');
    expect(await demo.text('#public-key-size')).toBe(`${publicKey} bytes`);
    expect(await demo.text('#ciphertext-size')).toBe(`${ciphertext} bytes`);
    expect(await demo.text('#encapsulate-time')).toMatch(/^[\d.,]+ [µm]s$/);
    const [ours, theirs] = await demo.texts('.secret code');
    expect(ours).toMatch(/^([\da-f]{4} ?){8}$/);
    expect(ours).toBe(theirs);

    expect(await flip(0)).toBe(flipped);
  });

  test('NewHope survives a small change to a hint', async () => {
    await page.click('input[value=NewHope]');
    expect(await flip(8 * 1792)).toBe('Secrets still match');
  });

  test('seals a message, keeps its markup as text, and replays it', async () => {
    const sent = page.waitForRequest((request) => request.url().endsWith('/message'));
    await demo.enter('#message', MARKUP);
    await page.keyboard.press('Enter');
    expect((await sent).method()).toBe('POST');
    await demo.until('#transcript', MARKUP);
    await page.click('#replay');
    await demo.until('#transcript', 'The same request again');
    expect(await page.$('main img')).toBeNull();
    const [request, nonce, replayed, nextNonce] = await demo.texts('#transcript code');
    expect(await demo.text('#transcript')).toContain('Reply, not opened');
    expect(replayed).toBe(request);
    expect(nextNonce).not.toBe(nonce);
  });
});

describe('polynomials', () => {
  test('every preset multiplies, with transforms where they exist', async () => {
    const without = [];
    for (const [name, n] of PRESETS) {
      await page.select('#preset', name);
      expect((await demo.text('#product-list')).split(', ')).toHaveLength(Number(n));
      const hidden = await page.$eval('#transforms', (row) => row.hidden);
      expect(await demo.text('#transform-note')).toMatch(hidden ? /no full transform/ : /^Checked/);
      if (hidden) without.push(name);
    }
    expect(without).toEqual(['Kyber (ML-KEM)', 'Saber', 'NTRU-HRSS', 'TFHE']);
  });

  test('every method is timed, and one that does not apply says why', async () => {
    await page.select('#preset', 'Falcon-512');
    await page.click('#b-shapes button');
    const product = await demo.text('#product-list');
    await page.select('#method', 'iptntt');
    await page.select('#rounds', '2');
    expect(await demo.text('#plan')).toMatch(/MethodiptnttRounds of splitting2/);
    expect(await demo.text('#product-list')).toBe(product);
    await demo.until('#methods-status', 'same answer');
    const fitting = (await demo.texts('#method option')).filter((name) => name !== 'fma');
    expect(await demo.text('#refused summary')).toBe('Not for this ring: fma');
    expect(await demo.texts('#methods .name')).toEqual(fitting);
    for (const time of await demo.texts('#methods .value')) expect(time).toMatch(/^[\d.]+ [µm]s$/);

    await page.select('#preset', 'Saber');
    expect(await demo.text('#ring-error')).toContain('iptntt');
    expect(await demo.text('#product-count')).toBe('256 coefficients');
    await page.select('#method', 'auto');
    await demo.until('#refused summary', 'kred');
  });

  test('typed lists multiply exactly', async () => {
    await demo.enter('#n', '4');
    await demo.enter('#q', '2^16 + 1');
    await demo.enter('#a-list', '[1, 2,\n3, −4]');
    await demo.enter('#b-list', '5 65543');
    // (1 + 2x + 3x² − 4x³)(5 + 6x) = 5 + 16x + 27x² − 2x³ − 24x⁴
    expect(await demo.text('#product-list')).toBe('29, 16, 27, 65535');
    await page.select('#modulo', 'x^n-1');
    expect(await demo.text('#product-list')).toBe('65518, 16, 27, 65535');
    expect(await demo.text('#preset')).toBe('Custom');
  });

  test('bad input is explained, as text, and loses nothing', async () => {
    await demo.enter('#n', '4');
    await demo.enter('#a-list', '1 2 3 4 5');
    expect(await demo.text('#a-error')).toContain('5 coefficients, but n is 4');
    await demo.enter('#b-list', '<img/src=x>');
    expect(await demo.text('#b-error')).toContain('<img/src=x>');
    for (const [n, q, reason] of [
      ['2^20', '17', 'at most 2^14'],
      ['8', '<img src=x>', '<img src=x>'],
      ['8', '1', 'q'],
    ]) {
      await demo.enter('#n', n);
      await demo.enter('#q', q);
      expect(await demo.text('#ring-error')).toContain(reason);
    }
    expect(await page.$('main img')).toBeNull();
    await demo.enter('#q', '17');
    await demo.enter('#b-list', '1');
    expect(await demo.text('#product-list')).toBe('1, 2, 3, 4, 5, 0, 0, 0');
  });
});

test('the race stops, restarts and finishes, by keyboard', async () => {
  await page.focus('#race-start');
  await page.keyboard.press('Enter');
  await demo.until('.heat', '/s');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await demo.text('#race-status')).toBe('Stopped.');
  expect(await demo.text('#race-progress')).toBeLessThan(1);
  await expect.poll(() => page.workers().length, { timeout: 60_000 }).toBe(0);

  await page.focus('#race-start');
  await page.keyboard.press('Enter');
  await page.waitForSelector('#race-start[aria-disabled=false]');
  expect(await demo.text('#race-status')).toBe('Finished.');
  expect(await demo.text('#race-progress')).toBe(1);
  const offered = await page.evaluate(() => SubtleCrypto.supports?.('generateKey', 'ML-KEM-768'));
  for (const [place, name] of [
    [3, 'ML-KEM-768'],
    [5, 'Sealed message'],
  ]) {
    expect(await demo.text(`.heat:nth-child(${place}) h3`)).toContain(name);
    const [ours, webCrypto, noble] = await demo.texts(`.heat:nth-child(${place}) .value`);
    for (const rate of [ours, noble]) expect(rate).toMatch(/^[\d,]+ \/s$/);
    expect(webCrypto).toMatch(offered ? /^[\d,]+ \/s$/ : 'not offered');
  }
});

test('Tab reaches every control', async () => {
  await demo.press('#chat-connect');
  await demo.until('#chat-verdict', 'Channel open');
  const controls = await page.$$eval(
    'a, summary, [tabindex], :enabled:not(fieldset, option)',
    (nodes) => {
      const stops = nodes.filter(
        (node) => node.checkVisibility() && (node.type !== 'radio' || node.checked),
      );
      stops[0].focus();
      globalThis.unvisited = new Set(stops.slice(1));
      addEventListener('focusin', ({ target }) => globalThis.unvisited.delete(target));
      return stops.length;
    },
  );
  expect(controls).toBeGreaterThan(25);
  for (let i = 1; i < controls; i++) await page.keyboard.press('Tab');
  expect(
    await page.evaluate(() => [...globalThis.unvisited].map((node) => node.outerHTML)),
  ).toEqual([]);
});

test.for([
  ['light', 1200],
  ['dark', 320],
])('axe finds nothing, and nothing overflows: %s, %i pixels wide', async ([value, width]) => {
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
  await page.setViewport({ width, height: 900 });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    width,
  );
});

test('from a folder of a static host, the page plays both parties and says so', async () => {
  const host = await serveStatically(options.page);
  onTestFinished(host.close);
  const alone = await openAnother(host.page);
  expect(await alone.verdict()).toBe('Secrets match');
  expect(await alone.page.$eval('#alone', (notice) => notice.checkVisibility())).toBe(true);
  await alone.page.click('#message-form .primary');
  await alone.until('#transcript', 'I opened your');
  await alone.until('#methods-status', 'same answer');
  expect(alone.problems).toEqual([]);
});

test('without WebAssembly, the page fetches the js backend', async () => {
  const plain = await openAnother(server.url, (tab) =>
    tab.evaluateOnNewDocument(() => delete globalThis.WebAssembly),
  );
  expect(await plain.text('#page-backend')).toBe('JavaScript');
  expect(await plain.verdict()).toBe('Secrets match');
  expect(await plain.text('#transform-note')).toMatch(/^Checked/);
  await plain.press('#message-form .primary');
  await plain.until('#transcript', 'I opened your');
  await plain.press('#chat-connect');
  await plain.until('#chat-verdict:not(.idle)');
  expect(await plain.text('#chat-verdict')).toMatch(/^Channel open/);
  expect(plain.problems).toEqual([]);
});

test('when the server goes away, the page says so', async () => {
  const brief = await startServer(options);
  onTestFinished(brief.stop);
  const orphan = await openAnother(brief.url);
  await brief.stop();
  await orphan.page.click('#exchange-form .primary');
  expect(await orphan.verdict()).toBe('No exchange');
  expect(await orphan.texts('.secret code')).toEqual(['', '']);
  await orphan.page.click('#message-form .primary');
  await orphan.until('#message-error', 'did not answer');
});
