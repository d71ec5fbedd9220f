import { fingerprint, importPublicKey } from 'ringkex/keys';
import { expect, test } from 'vitest';
import { scriptServer } from '../scripted-server.mjs';

const MARKUP = '<img src=x onerror=alert(1)>';

/** Resolves to the verdict once the page has stopped waiting. */
async function outcome(demo) {
  const verdict = () => demo.text('#chat-verdict');
  await expect.poll(verdict, { timeout: 60_000, interval: 20 }).not.toMatch(/^Waiting/);
  return verdict();
}

export const outcomeOf = (demo, control) => demo.press(control).then(() => outcome(demo));

async function connect(demo) {
  expect(await outcomeOf(demo, '#chat-connect')).toMatch(/^Channel open/);
}

/** Each record after the handshake, as its sender and its heading without the size. */
const records = ({ page }) =>
  page.evaluate(() =>
    Array.from(document.querySelectorAll('#chat-log .entry'), ({ classList, firstChild }) =>
      `${classList[1]}: ${firstChild.textContent}`.replace(/ · [\d,]+ bytes/, ''),
    ).slice(3),
  );

/** Lets the page's timers run out until it reports a failure. */
async function timeOut(demo, expire) {
  const failures = () => expire().then(() => demo.texts('#chat-verdict.bad'));
  await expect.poll(failures, { timeout: 60_000, interval: 20 }).toHaveLength(1);
  return demo.text('#chat-verdict');
}

/** Checks that apply whether the real server or the page itself plays the server. */
export function chats() {
  test('shows the handshake, chats and closes', async ({ demo }) => {
    await connect(demo);
    expect(await demo.text('#pinned-key')).toBe(await demo.text('#server-key'));
    await demo.paste('#chat-message', MARKUP);
    expect(await outcomeOf(demo, '#chat-send')).toMatch(/^Channel open/);
    expect(await outcomeOf(demo, '#chat-close')).toMatch(/^Closed cleanly/);
    expect(await records(demo)).toEqual([
      'page: Message',
      'server: Reply, decrypted',
      'page: Close',
      'server: Close',
    ]);
    expect(await demo.texts('#chat-log .typed, main img')).toEqual([MARKUP, MARKUP]);
  });

  test('a wrong key fails the handshake', async ({ demo }) => {
    expect(await outcomeOf(demo, '#wrong-key')).toMatch(/^Handshake failed HANDSHAKE_FAILED/);
    expect(await demo.text('#pinned-key')).not.toBe(await demo.text('#server-key'));
    expect(await demo.texts('#chat-log small')).toHaveLength(1);
    expect(await outcomeOf(demo, '#wrong-key')).toMatch(/^Channel open/);
  });

  test.for([
    ['#alter-page', /^Connection lost CLOSED/],
    ['#alter-server', /^Record rejected DECRYPTION_FAILED/],
    ['#chat-cut', /^Connection cut CLOSED/],
  ])('%s ends the channel, and delivers nothing', async ([control, verdict], { demo }) => {
    await connect(demo);
    expect(await outcomeOf(demo, control)).toMatch(verdict);
    expect(await demo.text('#chat-log')).not.toContain('I opened');
    expect(await demo.texts('#chat-form [aria-disabled=false]')).toEqual([]);
  });
}

export function channel() {
  chats();

  test('follows a restart, and says so', async ({ demo, proxy, servers }) => {
    await connect(demo);
    proxy.target = servers.find((server) => server !== proxy.target);
    proxy.dropConnections();
    await demo.until('#chat-verdict', 'Connection lost');
    await connect(demo);
    const { publicKey } = await (await fetch(`${proxy.target.url}/server.json`)).json();
    expect(await demo.text('#server-key')).toBe(fingerprint(importPublicKey(publicKey)));
    expect(await demo.text('#key-news')).toContain('a new key');
  });

  test('says when there is no socket', async ({ demo, proxy }) => {
    proxy.fail(/channel/, 'is reset');
    expect(await outcomeOf(demo, '#chat-connect')).toMatch(/^No connection CLOSED/);
  });

  test('reports a silent server, though nothing was sent', async ({ demo, proxy }) => {
    const expire = await demo.watchTimers();
    await connect(demo);
    proxy.pause();
    expect(await timeOut(demo, expire)).toMatch(/^Connection lost CLOSED: .*silent.* 10000 ms\.$/);
  });

  test('a handshake that times out says no more than that', async ({ demo, proxy }) => {
    const expire = await demo.watchTimers();
    proxy.pause();
    const opened = proxy.nextSocket();
    await demo.press('#chat-connect');
    await opened;
    const verdict = await timeOut(demo, expire);
    expect(verdict).toMatch(/ 10000 ms\.$/);
    expect(verdict).not.toMatch(/key|\?/);
  });

  test('an altered message is not said to have arrived', async ({ demo, proxy }) => {
    await connect(demo);
    proxy.pause();
    await demo.press('#alter-page');
    proxy.dropConnections();
    expect(await outcome(demo)).toMatch(/^Connection lost .*cannot tell whether it arrived/);
  });

  test('of two replies that are owed, the one asked for is altered', async ({ demo, proxy }) => {
    await connect(demo);
    proxy.pause();
    await demo.press('#chat-send');
    await demo.press('#alter-server');
    proxy.mend();
    expect(await outcome(demo)).toMatch(/^Record rejected.* 1 message got no reply/);
    expect((await records(demo)).slice(2)).toEqual([
      'server: Reply, decrypted',
      'server: Rejected · one bit flipped',
    ]);
  });

  test.for([
    ['at once', [], /^Closed cleanly The server closed first/, ['server: Close', 'page: Close']],
    [
      'in place of a reply',
      ['#chat-send'],
      /^Closed without a reply The server closed first.* 1 message got no reply/,
      ['page: Message', 'server: Close', 'page: Close'],
    ],
    [
      'after the page, with a reply owed',
      ['#chat-send', '#chat-close'],
      /^Closed without a reply The server closed too.* 1 message got no reply/,
      ['page: Message', 'page: Close', 'server: Close'],
    ],
  ])('the server closes %s', async ([, controls, verdict, order], context) => {
    const { demo } = context;
    await scriptServer(context, '/channel', 'ringkex demo chat', async (channel) => {
      for (let i = 0; i < controls.length; i++) await channel.receive();
      await channel.close();
    });
    await outcomeOf(demo, '#chat-connect');
    for (const control of controls) await demo.press(control);
    await demo.until('#chat-verdict', 'Closed');
    expect(await demo.text('#chat-verdict')).toMatch(verdict);
    expect(await records(demo)).toEqual(order);
  });
}
