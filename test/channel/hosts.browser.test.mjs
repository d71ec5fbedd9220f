/** Channels in real browsers: long transfers, a hidden tab, and the browsers' own transports. */
import { createHash, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { xwing } from 'ringkex';
import { accept } from 'ringkex/channel';
import { afterAll, describe, expect, test } from 'vitest';
import { THROTTLING_OFF, serve } from '../../support/browser.mjs';
import {
  BURST_BYTES,
  ECHOED,
  countBytes,
  echo,
  echoJob,
  sendBurst,
} from '../../support/channel/jobs.mjs';
import { RECIPES } from '../../support/channel/recipes.mjs';
import { listen } from '../../support/channel/servers.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';
import { BROWSERS, useBrowser } from './pages.mjs';

const MiB = 2 ** 20;
const { publicKey, privateKey: key } = xwing.generateKeyPair();
const site = await serve({ '/ringkex.js': readFileSync(fromRoot('dist/ringkex.min.js')) });
afterAll(site.close);

/** Runs the body of an async function in the page. It is text, as vitest would rewrite an `import`. */
const inPage = (page, body) =>
  page.evaluate(`(async () => {
    const { accept, connect, xwing } = await import('/ringkex.js');
    const serverKey = xwing.importPublicKey(Uint8Array.of(${publicKey.toBytes()}));
    const open = (url, options) => connect(new WebSocket(url), { serverKey, ...options });
    const sha256 = async (blob) =>
      new Uint8Array(await crypto.subtle.digest('SHA-256', await blob.arrayBuffer())).join();
    ${echo}
    ${echoJob}
    ${body}
  })()`);

/** A server's side of an upload. Resolves to the digest of what came, as the page writes it. */
async function digestOf(socket) {
  const channel = await accept(socket, { key });
  const hash = createHash('sha256');
  for await (const chunk of channel.readable) hash.update(chunk);
  await channel.close();
  return hash.digest().join();
}

/** Makes `file`, of one part that is longer than a server's `maxMessageBytes`. */
const makeFile = (length) => `
  const file = new Blob([new Uint32Array(${length / 4}).map((_, i) => i)]);`;

describe.for(BROWSERS)('%s', (name) => {
  const visit = useBrowser(name);

  test('connects with a client key, and is refused with another', async (context) => {
    const client = xwing.generateKeyPair();
    const authorize = (clientKey) => clientKey.equals(client.publicKey);
    const { url, results } = await listen(context, (socket) =>
      echo(accept(socket, { key, authorize })),
    );
    const body = `
      const stranger = xwing.generateKeyPair().privateKey;
      const refusal = await open('${url}', { key: stranger }).catch((error) => error.code);
      const key = xwing.importPrivateKey(Uint8Array.of(${client.privateKey.toBytes()}));
      return [refusal, await echoJob(await open('${url}', { key }))];`;
    expect(await inPage(await visit(context, site.url), body)).toEqual(['REFUSED', ECHOED]);
    expect(await Promise.all(results)).toEqual(['REFUSED', 'closed']);
  });

  test("writes a download of 300 MiB to a file, with the manual's code", async (context) => {
    const { url, results } = await listen(context, async (socket) => {
      const channel = await accept(socket, { key });
      const hash = createHash('sha256');
      const chunk = randomBytes(MiB);
      for (let i = 0; i < 300; i++) {
        chunk.writeUInt32BE(i);
        hash.update(chunk);
        await channel.send(chunk);
      }
      await channel.close();
      await channel.closed;
      return hash.digest().join();
    });
    const body = `
      const folder = await navigator.storage.getDirectory();
      const handle = await folder.getFileHandle('download', { create: true });
      const destination = await handle.createWritable();
      const channel = await open('${url}');
      ${RECIPES.receiver}
      const file = await handle.getFile();
      return [file.size, await sha256(file)];`;
    const stored = await inPage(await visit(context, site.url), body);
    expect(stored).toEqual([300 * MiB, await results[0]]);
  });

  test("uploads with the manual's code, though no timer ever fires", async (context) => {
    const { url, results } = await listen(context, digestOf);
    const body = `
      globalThis.setTimeout = globalThis.setInterval = () => 0;
      ${makeFile(24 * MiB)}
      const channel = await open('${url}');
      ${RECIPES.sender}
      return sha256(file);`;
    expect(await inPage(await visit(context, site.url), body)).toBe(await results[0]);
  });

  test("reports the server's own close code and reason", async (context) => {
    const { url } = await listen(context, (socket) => socket.close(4401, 'login expired'));
    const body = `return open('${url}').catch(({ message, cause }) => ({ message, cause }));`;
    expect(await inPage(await visit(context, site.url), body)).toEqual({
      message: expect.stringMatching(/4401 and reason "login expired"$/),
      cause: { code: 4401, reason: 'login expired' },
    });
  });
});

describe('Chromium, as users run it', () => {
  const visit = useBrowser('Chromium', ['--allow-loopback-in-peer-connection'], THROTTLING_OFF);

  test('a channel runs over a WebSocketStream', async (context) => {
    const { url, results } = await listen(context, (socket) => echo(accept(socket, { key })));
    const body = `return echoJob(await connect(await new WebSocketStream('${url}').opened, { serverKey }));`;
    expect(await inPage(await visit(context, site.url), body)).toEqual(ECHOED);
    expect(await results[0]).toBe('closed');
  });

  /** Joins two peers in one page. The body gets a promise of each one's channel. */
  async function overDataChannel(context, body) {
    const page = await visit(context, site.url);
    // Without such a permission, a page gets no candidate on loopback.
    await page.browserContext().overridePermissions(site.url, ['microphone']);
    return inPage(
      page,
      `
      const peers = [new RTCPeerConnection(), new RTCPeerConnection()];
      const [near, far] = peers.map((peer) => peer.createDataChannel('', { negotiated: true, id: 0 }));
      const { publicKey, privateKey } = xwing.generateKeyPair();
      const accepting = accept(far, { key: privateKey, timeoutMs: 60_000 });
      const connecting = connect(near, { serverKey: publicKey, timeoutMs: 60_000 });
      for (const [from, to] of [peers, peers.toReversed()]) {
        from.onicecandidate = ({ candidate }) => {
          if (candidate?.address === '127.0.0.1') to.addIceCandidate(candidate);
        };
        await from.setLocalDescription();
        await to.setRemoteDescription(from.localDescription);
      }
      ${body}`,
    );
  }

  test('a channel runs over an RTCDataChannel', async (context) => {
    const body = 'return Promise.all([connecting.then(echoJob), echo(accepting)]);';
    expect(await overDataChannel(context, body)).toEqual([ECHOED, 'closed']);
  });

  test("a burst does not overflow an RTCDataChannel's send queue", async (context) => {
    const body = `return (await Promise.all([connecting.then(${countBytes}), (${sendBurst})(accepting)]))[0];`;
    expect(await overDataChannel(context, body)).toBe(BURST_BYTES);
  });

  test('a hidden tab uploads without waiting for its slow timers', async (context) => {
    const { url, results } = await listen(context, digestOf);
    const page = await visit(context, site.url);
    await (await visit(context, site.url)).bringToFront();
    const body = `
      // Chromium slows a tab's timers some seconds after it was hidden.
      for (let slow = 0; slow < 2;) {
        const before = performance.now();
        await new Promise((resolve) => setTimeout(resolve, 50));
        slow = performance.now() - before > 900 ? slow + 1 : 0;
      }
      // From here on, an upload that waited for a short timer would never end.
      const original = setTimeout;
      globalThis.setTimeout = (action, ms = 0) => (ms < 1000 ? 0 : original(action, ms));
      ${makeFile(24 * MiB)}
      const channel = await open('${url}');
      ${RECIPES.sender}
      return [document.hidden, await sha256(file)];`;
    expect(await inPage(page, body)).toEqual([true, await results[0]]);
  });
});
