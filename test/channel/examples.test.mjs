/** examples/chat as it stands, and real browsers with a client key. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { xwing } from 'ringkex';
import { accept } from 'ringkex/channel';
import { expect, test } from 'vitest';
import { fromRoot } from '../../tools/lib/project.mjs';
import { createApp } from '../../support/app.mjs';
import { launchChromium, launchFirefox } from '../../support/browser.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';
import { findChromium, findFirefox, need } from '../../support/needs.mjs';

function run(context, file, cwd, port = 0) {
  const env = { ...process.env, PORT: port };
  const child = spawn(process.execPath, [fromRoot('examples/chat', file)], {
    cwd,
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  context.onTestFinished(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return { child, exit: once(child, 'exit'), nextLine: async () => (await lines.next()).value };
}

test('two clients chat over TCP, and end when their input does', async (context) => {
  const cwd = createApp(context);
  const [port] = (await run(context, 'tcp-server.mjs', cwd).nextLine()).match(/\d+$/);
  const first = run(context, 'tcp-client.mjs', cwd, port);
  first.child.stdin.write('anyone?\n');
  expect(await first.nextLine()).toBe('anyone?');
  const second = run(context, 'tcp-client.mjs', cwd, port);
  second.child.stdin.end('h\x1bi\n');
  expect([await first.nextLine(), await second.nextLine()]).toEqual(['h i', 'h i']);
  first.child.stdin.end();
  expect([(await first.exit)[0], (await second.exit)[0]]).toEqual([0, 0]);
});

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
    const [url] = (await run(context, 'server.mjs', createApp(context)).nextLine()).match(/http.*/);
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
