/** What a visitor meets, in Chromium and in Firefox. Each has one tab, and all share the servers. */
import { join } from 'node:path';
import { afterAll, afterEach, beforeEach, describe, expect } from 'vitest';
import { buildPage } from '../../demo/build.mjs';
import { launchChromium, launchFirefox } from '../../support/browser.mjs';
import { findChromium, findFirefox, need } from '../../support/needs.mjs';
import { openDemo } from '../../support/demo/browser.mjs';
import { startProxy } from './proxy.mjs';
import { startServer, temporaryFolder } from '../../support/demo/server.mjs';
import { channel } from './visits/channel.mjs';
import { files } from './visits/files.mjs';
import { serverTrouble } from './visits/server-trouble.mjs';
import { smallScreen } from './visits/small-screen.mjs';
import { staticHost } from './visits/static-host.mjs';
import { typing } from './visits/typing.mjs';

const folder = temporaryFolder();
const pageFolder = join(folder.path, 'page');
let servers, proxy;

/** The second server has another key, and never the addon. */
async function startServers() {
  await buildPage(pageFolder);
  servers = await Promise.all([
    startServer({ page: pageFolder, key: join(folder.path, 'first.pem') }),
    startServer({ page: pageFolder, key: join(folder.path, 'second.pem') }, [], {
      RINGKEX_BACKEND: 'wasm',
    }),
  ]);
  proxy = await startProxy(servers[0]);
}

afterAll(async () => {
  proxy?.close();
  await Promise.all(servers?.map((server) => server.stop()) ?? []);
  folder.remove();
  for (const server of servers ?? []) expect(server.errors()).toBe('');
});

describe.for([
  ['Chromium', findChromium, launchChromium],
  ['Firefox', findFirefox, launchFirefox],
])('in %s', ([name, find, launch]) => {
  let browser, demo;

  beforeEach(async (context) => {
    const program = need(context, find(), name);
    if (!proxy) await startServers();
    if (!demo) {
      proxy.target = servers[0];
      browser ??= await launch(program);
      demo = await openDemo(browser, proxy.url);
    }
    Object.assign(context, { demo, proxy, servers, pageFolder, folder: folder.path });
  });

  afterEach(() => {
    proxy?.mend();
    // Firefox reports a WebSocket that fails to open as if a script had thrown.
    const thrown = demo?.uncaught.splice(0).filter((message) => !message.includes(' ws://'));
    expect(thrown ?? []).toEqual([]);
  });

  afterAll(() => browser?.close());

  describe('trouble with the server', serverTrouble);
  describe('typing and pasting', typing);
  describe('a small screen', smallScreen);
  describe('the channel', channel);
  describe('sending a file', files);
  // The tab stays on the static host, so this comes last.
  describe('a static host', staticHost);
});
