/** The channel clients of the load test. Each rejects if the server's answer is wrong. */
import { equal, ok, rejects } from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { xwing } from 'ringkex';
import { WebSocket } from 'ws';
import { openChat } from '../../demo/protocol/chat.mjs';
import { MAX_PAYLOAD_BYTES } from '../../demo/server/sockets.mjs';

export function channelActions(port, serverKey) {
  const wrongKey = xwing.generateKeyPair().publicKey;

  /** An action on a socket of its own. It lasts until that has closed, so sockets cannot pile up. */
  const onSocket = (action) => async () => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/channel`);
    const closed = once(socket, 'close', { signal: AbortSignal.timeout(30_000) });
    await Promise.all([action(socket), closed]);
  };

  async function chat(socket) {
    const channel = await openChat(socket, { serverKey });
    const text = randomBytes(16).toString('hex');
    await channel.send(text);
    ok((await channel.receive()).endsWith(text), 'the reply to another message');
    await channel.close();
    equal(await channel.receive(), undefined);
  }

  const pinWrongKey = (socket) =>
    rejects(openChat(socket, { serverKey: wrongKey }), { code: 'HANDSHAKE_FAILED' });

  const meddle = (act) => async (socket) => {
    const channel = await openChat(socket, { serverKey });
    act(socket);
    await rejects(channel.receive(), { code: 'CLOSED' });
  };

  const bad = [
    pinWrongKey,
    meddle((socket) => socket.send(Buffer.concat([Buffer.of(0, 64), randomBytes(64)]))),
    meddle((socket) => socket.send(Buffer.alloc(MAX_PAYLOAD_BYTES + 1))),
    meddle((socket) => socket.terminate()),
  ];
  return { good: onSocket(chat), bad: bad.map(onSocket) };
}
