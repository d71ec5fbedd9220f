/** The page of examples/chat in real browsers, and a connection with a client key. */
import { xwing } from 'ringkex';
import { accept } from 'ringkex/channel';
import { expect, test } from 'vitest';
import { createApp } from '../../support/app.mjs';
import { launchChromium, launchFirefox } from '../../support/browser.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';
import { findChromium, findFirefox, need } from '../../support/needs.mjs';
import { run } from './examples.mjs';

/** Runs in the page. It is text, as vitest would rewrite a function's `import`. */
const withClientKeys = (port, serverKey, seed) => `(async () => {
  const { connect, xwing } = await import('/ringkex.js');
  const open = (key) => connect(new WebSocket('ws://127.0.0.1:${port}'), {
    serverKey: xwing.importPublicKey(Uint8Array.of(${serverKey})),
    key,
  });
  const refusal = await open(xwing.generateKeyPair().privateKey).catch((error) => error.code);
  const channel = await open(xwing.importPrivateKey(Uint8Array.of(${seed})));
  const long = new Uint8Array(1e6).map((_, i) => i * i);
  await Promise.all([channel.send(long), channel.send('\\ufeff😀'), channel.close()]);
  const got = [];
  for await (const message of channel) got.push(message);
  return [refusal, got.length, got[0].join() === long.join(), got[1] === '\\ufeff😀'];
})()`;

test.for([
  ['Chromium', findChromium, launchChromium],
  ['Firefox', findFirefox, launchFirefox],
])(
  '%s chats from the page, and connects with a client key',
  async ([name, find, launch], context) => {
    const browser = await launch(need(context, find(), name));
    context.onTestFinished(() => browser.close());
    const [url] = (await run(context, 'chat/server.mjs', createApp(context)).nextLine()).match(
      /http.*/,
    );
    const page = await browser.newPage();
    await page.goto(url);
    await (await page.waitForSelector('input:enabled')).type('<b>hi\n');
    expect(await (await page.waitForSelector('li')).evaluate((item) => item.textContent)).toBe(
      '<b>hi',
    );

    const [server, client] = [xwing.generateKeyPair(), xwing.generateKeyPair()];
    const endings = [];
    async function echo(socket) {
      const authorize = (key) => key.equals(client.publicKey);
      const channel = await accept(socket, { key: server.privateKey, authorize });
      for await (const message of channel) await channel.send(message);
      return 'closed';
    }
    const { port, close } = await LOOPBACK.ws.listen((socket) =>
      endings.push(echo(socket).catch(({ code }) => code)),
    );
    context.onTestFinished(close);
    const script = withClientKeys(port, server.publicKey.toBytes(), client.privateKey.toBytes());
    expect(await page.evaluate(script)).toEqual(['REFUSED', 2, true, true]);
    expect(await Promise.all(endings)).toEqual(['REFUSED', 'closed']);
  },
);
