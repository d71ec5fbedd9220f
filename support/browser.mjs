/** Real browsers, and a loopback server for the pages that they load. */
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { text } from 'node:stream/consumers';
import puppeteer from 'puppeteer-core';

/** Puppeteer's default flags that keep a hidden tab's timers at full speed. */
export const THROTTLING_OFF = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
];

/** `extra` lists flags to add, and `without` lists those of Puppeteer's to leave out. */
export function launchChromium(executablePath, extra = [], without = []) {
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  return puppeteer.launch({
    executablePath,
    headless: true,
    timeout: 120_000,
    args: [...args, ...extra],
    ignoreDefaultArgs: without,
  });
}

export function launchFirefox(executablePath, extraPrefsFirefox = {}) {
  return puppeteer.launch({
    browser: 'firefox',
    executablePath,
    headless: true,
    timeout: 120_000,
    extraPrefsFirefox,
  });
}

const TYPES = {
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** Serves `{ '/path': content }`, with an empty page at '/' unless one is given. `onPost` gets each posted body. */
export async function serve(files, headers = {}, onPost = () => {}) {
  const all = new Map(
    Object.entries({ '/': '<!doctype html><link rel="icon" href="/">', ...files }),
  );
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') onPost(await text(request));
    const path = request.url.split('?')[0];
    const type = TYPES[extname(path)] ?? 'text/html; charset=utf-8';
    response.writeHead(all.has(path) ? 200 : 404, { 'content-type': type, ...headers });
    response.end(all.get(path));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
