/** Anonymous clients on loopback that send 16 MiB of text to an echo, and never take the answers. */
import { on, once } from 'node:events';
import { accept } from 'ringkex/channel';
import { describe, expect, test } from 'vitest';
import {
  CREDIT,
  MORE,
  PING,
  READY,
  TEXT,
  costOf,
  parseSettings,
  recordsOf,
  settingsOf,
} from '../../support/channel-format.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';
import { splitFrames, withLength } from '../../support/sockets.mjs';
import { heldBytes } from './memory.mjs';
import { initiatorFor } from './raw-peer.mjs';
import { errorOf, failure, server } from './support.mjs';

const MiB = 2 ** 20;
/** One such character makes a string take two bytes for each. */
const PART = Buffer.from('€'.padEnd(2 ** 15 - 2));

async function* framesOf(chunks) {
  const frames = [];
  const split = splitFrames((frame) => frames.push(frame));
  for await (const [chunk] of chunks) {
    split(chunk);
    yield* frames.splice(0);
  }
}

/**
 * Sends the text in messages of `length`, and grants no credit. Resolves to how much it has sent,
 * once the server has answered ten pings in a row with no credit, or has hung up.
 */
async function flood(socket, length) {
  const isWebSocket = 'send' in socket;
  await once(
    socket.on('error', () => {}),
    isWebSocket ? 'open' : 'connect',
  );
  const write = (message) => socket[isWebSocket ? 'send' : 'write'](withLength(message));
  const frames = framesOf(on(socket, isWebSocket ? 'message' : 'data', { close: ['close'] }));
  const next = async () => (await frames.next().catch(() => ({}))).value;
  const handshake = initiatorFor();
  write(handshake.write());
  let credit = parseSettings(handshake.read(await next())).window;
  const { seal, open } = recordsOf(handshake.finish());
  write(seal(READY, settingsOf()));
  let sent = 0;
  for (let refusals = 0; sent < 16 * MiB && refusals < 10;) {
    if (credit >= costOf(PART.length)) {
      credit -= costOf(PART.length);
      sent += PART.length;
      write(seal(sent % length ? MORE : TEXT, PART));
      continue;
    }
    write(seal(PING));
    for (let type, data; type !== CREDIT;) {
      const frame = await next();
      if (!frame) return sent;
      [type, data] = open(frame);
      if (type !== CREDIT) continue;
      credit += data.readUInt32BE();
      refusals = data.readUInt32BE() ? 0 : refusals + 1;
    }
  }
  return sent;
}

describe.for(Object.entries(LOOPBACK))('over %s', ([name, kind]) => {
  async function serveEcho(context) {
    const handlers = [];
    async function handle(socket) {
      const channel = await accept(socket, { key: server.privateKey });
      for await (const message of channel) await channel.send(message);
    }
    const { port, close } = await kind.listen((socket) => handlers.push(errorOf(handle(socket))));
    context.onTestFinished(close);
    const raw = name === 'ws' ? LOOPBACK.ws : LOOPBACK.tcp;
    return { handlers, dial: () => raw.dial(port), drop: raw.drop };
  }

  test('one message of 16 MiB is refused after 4', async (context) => {
    const { handlers, dial } = await serveEcho(context);
    expect(await flood(dial(), 16 * MiB)).toBeLessThan(7 * MiB);
    expect(await handlers[0]).toMatchObject(failure('LIMIT_EXCEEDED', /maxMessageBytes/));
  });

  test('messages of 4 MiB stop at one and the window, beside the one being answered', async (context) => {
    const { handlers, dial, drop } = await serveEcho(context);
    const before = await heldBytes();
    const sockets = [dial(), dial()];
    for (const sent of await Promise.all(sockets.map((socket) => flood(socket, 4 * MiB)))) {
      expect(Math.round(sent / MiB)).toBe(4 + 4 + 2);
    }
    // The handler's string, its answer that waits for credit, one message, and the window.
    const held = ((await heldBytes()) - before) / sockets.length;
    expect(held).toBeLessThan((8 + 4 + 4 + 2 + 1) * MiB);
    for (const socket of sockets) drop(socket);
    expect(await Promise.all(handlers)).toMatchObject([{ code: 'CLOSED' }, { code: 'CLOSED' }]);
    expect((await heldBytes()) - before).toBeLessThan(2 * MiB);
  });
});
