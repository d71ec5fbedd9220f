/** The code of docs/channel.md that needs a peer, run as it stands there. */
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { xwing } from 'ringkex';
import { accept, connect } from 'ringkex/channel';
import { expect, test } from 'vitest';
import { createApp } from '../../support/app.mjs';
import { RECIPES } from '../../support/channel/recipes.mjs';
import { listen, start } from '../../support/channel/servers.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';

const { publicKey: serverKey, privateKey: key } = xwing.generateKeyPair();

/** Runs code as a program, with the names that the page leaves to its reader. */
function run(context, code, url) {
  const cwd = createApp(context);
  symlinkSync(fromRoot('node_modules/ws'), join(cwd, 'node_modules/ws'), 'junction');
  const names = `
    import { xwing } from 'ringkex';
    import { WebSocket } from 'ws';
    const key = xwing.importPrivateKey(Uint8Array.of(${key.toBytes()}));
    const [serverKey, url] = [key.publicKey, '${url}'];`;
  writeFileSync(join(cwd, 'recipe.mjs'), names + code);
  return start(context, process.execPath, ['recipe.mjs'], { cwd });
}

test('the first client hears its echo from the first server, and exits', async (context) => {
  const port = await run(context, RECIPES.server).nextLine();
  const client = run(context, RECIPES.client, `ws://127.0.0.1:${port}`);
  expect(await client.nextLine()).toBe('hello');
  expect(await client.exit).toEqual([0, null]);
});

test('stayConnected outlasts a hang-up and a cut, but not an abort', async (context) => {
  const turns = [
    (socket) => socket.terminate(),
    async (socket) => {
      await (await accept(socket, { key })).receive();
      socket.terminate();
    },
    async (socket) => (await accept(socket, { key })).abort('banned'),
  ];
  const { url } = await listen(context, (socket) => turns.shift()(socket));
  const use = `
    Math.random = () => 0.01;
    let uses = 0;
    await stayConnected(url, { serverKey }, async (channel) => {
      await channel.send(String(++uses));
      await channel.receive();
    }).catch((error) => console.log(uses, error.reason));`;
  expect(await run(context, RECIPES.reconnect + use, url).nextLine()).toBe('2 banned');
});

const AsyncFunction = (async () => {}).constructor;

test.for([
  ['stores the file', {}, undefined],
  [
    'cannot write',
    { write: () => Promise.reject(new Error('disk full')) },
    'could not store the file',
  ],
  [
    'cannot close its file',
    { close: () => Promise.reject(new Error('disk full')) },
    'could not store the file',
  ],
])('the sender learns that the receiver %s', async ([, sink, reason], context) => {
  const stored = [];
  const destination = new WritableStream({ write: (chunk) => void stored.push(...chunk), ...sink });
  const receive = new AsyncFunction('channel', 'destination', RECIPES.receiver);
  const { port } = await listen(context, async (socket) =>
    receive(await accept(socket, { key }), destination).catch(() => {}),
  );
  const channel = await connect(LOOPBACK.ws.dial(port), { serverKey });
  const sending = new AsyncFunction('channel', 'file', RECIPES.sender)(
    channel,
    new Blob(['a', 'b']),
  );
  expect(await sending.catch((error) => error.reason ?? error)).toBe(reason);
  expect(stored).toEqual(sink.write ? [] : [97, 98]);
});
