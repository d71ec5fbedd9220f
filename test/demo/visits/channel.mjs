import { fingerprint, importPublicKey } from 'ringkex/keys';
import { beforeEach, describe, expect, test } from 'vitest';
import { serveStatically } from '../../../support/demo/browser.mjs';

const MARKUP = '<img src=x onerror=alert(1)>';

/** Presses a control, and resolves to the verdict once the page has stopped waiting. */
async function outcomeOf(demo, control) {
  await demo.press(control);
  const verdict = () => demo.text('#chat-verdict');
  await expect.poll(verdict, { timeout: 60_000, interval: 20 }).not.toMatch(/^Waiting/);
  return verdict();
}

async function connect(demo) {
  expect(await outcomeOf(demo, '#chat-connect')).toMatch(/^Channel open/);
}

/** Checks that apply whether the real server or the page itself plays the server. */
function chats() {
  test('shows the handshake, chats and closes', async ({ demo }) => {
    await connect(demo);
    expect(await demo.text('#pinned-key')).toBe(await demo.text('#server-key'));
    await demo.paste('#chat-message', MARKUP);
    expect(await outcomeOf(demo, '#chat-send')).toMatch(/^Channel open/);
    expect(await outcomeOf(demo, '#chat-close')).toMatch(/^Closed cleanly/);
    const headings = (await demo.texts('#chat-log small')).map((text) => text.split(' · ')[0]);
    expect(headings).toEqual(['1', '2', '3', 'Message', 'Reply, decrypted', 'Close', 'Close']);
    expect(await demo.texts('#chat-log .typed, main img')).toEqual([MARKUP, MARKUP]);
  });

  test('a wrong key fails the handshake', async ({ demo }) => {
    expect(await outcomeOf(demo, '#wrong-key')).toMatch(/^Handshake failed HANDSHAKE_FAILED/);
    expect(await demo.text('#pinned-key')).not.toBe(await demo.text('#server-key'));
    expect(await demo.texts('#chat-log small')).toHaveLength(1);
    expect(await outcomeOf(demo, '#wrong-key')).toMatch(/^Channel open/);
  });

  test.for([
    ['#alter-page', /^The server hung up CLOSED/],
    ['#alter-server', /^Record rejected DECRYPTION_FAILED/],
    ['#chat-cut', /^Connection cut CLOSED/],
  ])('%s ends the channel, and delivers nothing', async ([control, verdict], { demo }) => {
    await connect(demo);
    expect(await outcomeOf(demo, control)).toMatch(verdict);
    expect(await demo.text('#chat-log')).not.toContain('I opened');
    expect(await demo.texts('#chat-form button:enabled')).toEqual([]);
  });
}

export function channel() {
  describe('with the server', () => {
    chats();

    test('follows a restart, and says so', async ({ demo, proxy, servers }) => {
      await connect(demo);
      proxy.target = servers.find((server) => server !== proxy.target);
      proxy.dropConnections();
      await demo.until('#chat-verdict', 'Connection cut');
      await connect(demo);
      const { publicKey } = await (await fetch(`${proxy.target.url}/server.json`)).json();
      expect(await demo.text('#server-key')).toBe(fingerprint(importPublicKey(publicKey)));
      expect(await demo.text('#key-news')).toContain('a new key');
    });

    test('says when there is no reply, or no socket', async ({ demo, proxy }) => {
      await connect(demo);
      const expire = await demo.holdDeadlines();
      proxy.fail(/channel/, 'hangs');
      await demo.press('#chat-send');
      expect(await demo.text('#chat-verdict')).toMatch(/^Waiting/);
      await expire();
      await demo.until('#chat-verdict', 'No reply');
      expect(await outcomeOf(demo, '#chat-connect')).toMatch(/^No connection/);
    });
  });

  describe('on a static host', () => {
    let host;
    beforeEach(async ({ demo, pageFolder }) => {
      if (host) return;
      host = await serveStatically(pageFolder);
      await demo.load(host.page);
      await demo.until('#alone:not([hidden])');
      // With its host gone, the page can only be playing both parties.
      await host.close();
    });
    chats();
  });
}
