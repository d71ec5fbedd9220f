/** Opens the demo in a browser, and reads it as a visitor would. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../browser.mjs';

/** Serves the built page from a subfolder of a plain static server, which has no demo API. */
export async function serveStatically(folder) {
  const files = readdirSync(folder).map((name) => [
    `/demo/${name}`,
    readFileSync(join(folder, name)),
  ]);
  const host = await serve(Object.fromEntries(files));
  return { page: `${host.url}/demo/index.html`, close: host.close };
}

export async function openDemo(browser, url, prepare) {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const problems = [];
  const uncaught = [];
  page.on('console', (message) => {
    if (['error', 'warn'].includes(message.type())) problems.push(message.text());
  });
  page.on('pageerror', ({ message }) => [problems, uncaught].map((list) => list.push(message)));
  await page.setViewport({ width: 1200, height: 900 });
  await prepare?.(page);

  /**
   * Polls the page until the condition holds. Unlike Puppeteer's own waiting, this needs no `eval`.
   */
  async function waitFor(check, ...args) {
    const deadline = Date.now() + page.getDefaultTimeout();
    while (!(await page.evaluate(check, ...args))) {
      if (Date.now() > deadline) throw new Error(`Still waiting for ${args.join(' to have ')}`);
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }

  const demo = {
    page,
    problems,
    uncaught,
    async load(address = url) {
      await page.goto(address);
      await demo.until('#plan dd, #page-error:not(:empty)');
    },
    text: (selector) =>
      page.evaluate((selector) => {
        const node = document.querySelector(selector);
        return node.matches('button') ? node.textContent : (node.value ?? node.textContent);
      }, selector),
    texts: (selector) =>
      page.evaluate(
        (selector) => Array.from(document.querySelectorAll(selector), (node) => node.textContent),
        selector,
      ),
    until: (selector, text = '') =>
      waitFor(
        (selector, text) => document.querySelector(selector)?.textContent.includes(text),
        selector,
        text,
      ),
    /** Resolves to the verdict of the exchange that is under way. */
    async verdict() {
      await demo.until('#flow[aria-busy=false]');
      return demo.text('#verdict strong');
    },
    /** Clicks without the mouse, which takes a browser several frames. */
    press: (selector) =>
      page.evaluate((selector) => document.querySelector(selector).click(), selector),
    /** Replaces a field's text as a paste does, and stays in the field. */
    paste: (selector, text) =>
      page.evaluate(
        (selector, text) => {
          const field = document.querySelector(selector);
          field.focus();
          field.select();
          document.execCommand('insertText', false, text);
        },
        selector,
        text,
      ),
    /** Replaces a field's text and leaves the field. */
    async enter(selector, text) {
      await demo.paste(selector, text);
      await page.keyboard.press('Tab');
    },
    /** Sets a slider, a list of options or a text box to exactly this value. */
    choose: (selector, value) =>
      page.evaluate(
        (selector, value) =>
          Object.assign(document.querySelector(selector), { value }).dispatchEvent(
            new Event('input', { bubbles: true }),
          ),
        selector,
        value,
      ),
    /** Picks a file for the Channel panel to send. */
    pick: async (path) => (await page.$('#file')).uploadFile(path),
    /** Resolves to a function that makes a channel's timers, set from now on, run out at once. */
    async watchTimers() {
      await page.evaluate(() => {
        if (globalThis.longTimers) return;
        const { setTimeout: set, clearTimeout: clear } = globalThis;
        const pending = (globalThis.longTimers = new Map());
        globalThis.clearTimeout = (id) => (pending.delete(id), clear(id));
        globalThis.setTimeout = (action, delay) => {
          const id = set(() => (pending.delete(id), action()), delay);
          if (delay >= 1000) pending.set(id, action);
          return id;
        };
      });
      return () =>
        page.evaluate(() => {
          for (const [id, action] of [...globalThis.longTimers]) {
            clearTimeout(id);
            action();
          }
        });
    },
    /** Resolves to a function that makes the page's pending requests time out at once. */
    async holdDeadlines() {
      await page.evaluate(() => {
        globalThis.deadlines = [];
        AbortSignal.timeout = () => {
          globalThis.deadlines.push(new AbortController());
          return globalThis.deadlines.at(-1).signal;
        };
      });
      return () => page.evaluate(() => globalThis.deadlines.forEach((each) => each.abort()));
    },
  };
  await demo.load();
  return demo;
}
