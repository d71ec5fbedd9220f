import { once } from 'node:events';
import { xwing } from 'ringkex';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { answerChat, openChat } from '../../demo/protocol/chat.mjs';
import { MAX_MESSAGE_BYTES } from '../../demo/protocol/text.mjs';
import { serveRoutes } from '../../demo/server/http.mjs';
import { MAX_PAYLOAD_BYTES, serveSockets } from '../../demo/server/sockets.mjs';
import { sendRaw } from '../../support/demo/server.mjs';

const { publicKey: serverKey, privateKey } = xwing.generateKeyPair();

async function listen({ answer = (socket) => answerChat(socket, privateKey), maxSockets } = {}) {
  const server = serveRoutes(new Map([['/', { method: 'POST', answer: (body) => ({ body }) }]]));
  serveSockets(server, new Map([['/channel', answer]]), maxSockets);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address();
  function dial(path = '/channel', options = {}) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, options);
    onTestFinished(() => socket.terminate());
    return socket;
  }
  return { port, dial };
}

test('text and bytes are answered in kind, and a close with a close', async () => {
  const { dial } = await listen();
  const channel = await openChat(dial(), { serverKey });
  await channel.send('héllo');
  await channel.send(Uint8Array.of(255));
  await channel.close();
  expect(await channel.receive()).toBe('I opened your 6-byte message: héllo');
  expect(Buffer.from(await channel.receive()).toString('latin1')).toMatch(/1-byte message: ÿ$/);
  expect(await channel.receive()).toBeUndefined();
});

test('long messages that share a write are all answered', async () => {
  const { dial } = await listen();
  const channel = await openChat(dial(), { serverKey });
  const texts = [...'abcdefgh'].map((letter) => letter.repeat(5000));
  for (const text of texts) void channel.send(text);
  for (const text of texts) expect(await channel.receive()).toContain(text);
});

test('only the server’s own page, at a known path, gets a socket', async () => {
  const { dial, port } = await listen();
  await once(dial('/channel', { origin: `http://127.0.0.1:${port}` }), 'open');
  for (const origin of ['https://example.com', 'http://127.0.0.1:1', 'null']) {
    await expect(once(dial('/channel', { origin }), 'open')).rejects.toThrow('403');
  }
  await expect(once(dial('/'), 'open')).rejects.toThrow('404');
});

test('connections are limited, and one that ends makes room', async () => {
  const { dial } = await listen({ maxSockets: 1 });
  const first = dial();
  await once(first, 'open');
  await expect(once(dial(), 'open')).rejects.toThrow('503');
  first.close();
  await vi.waitFor(() => once(dial(), 'open'), 30_000);
});

test('a message or a frame past its limit ends the connection', async () => {
  const { dial } = await listen();
  const channel = await openChat(dial(), { serverKey });
  const sending = channel.send('x'.repeat(MAX_MESSAGE_BYTES + 1));
  await expect(sending).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  await expect(channel.receive()).rejects.toMatchObject({ code: 'ABORTED' });

  const bare = await listen({ answer: async (socket) => void socket.on('error', () => {}) });
  const socket = bare.dial();
  await once(socket, 'open');
  socket.send(Buffer.alloc(MAX_PAYLOAD_BYTES + 1));
  expect((await once(socket, 'close'))[0]).toBe(1009);
});

test('an idle channel is closed, and aborted if its client does not close too', async () => {
  const { dial } = await listen({ answer: (socket) => answerChat(socket, privateKey, 20) });
  const channel = await openChat(dial(), { serverKey });
  expect(await channel.receive()).toBeUndefined();
  await expect(channel.closed).rejects.toMatchObject({ reason: 'idle for too long' });
});

test('a request that offers HTTP/2 gets its ordinary answer', async () => {
  const { port } = await listen();
  const head = 'host: localhost\r\nconnection: upgrade, close\r\nupgrade: h2c\r\ncontent-length: 4';
  const answer = await sendRaw(port, `POST / HTTP/1.1\r\n${head}\r\n\r\nbody`);
  expect(answer).toMatch(/^HTTP\/1.1 200.*\r\n\r\nbody$/s);
});
