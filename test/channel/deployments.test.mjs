/** Situations that a deployed channel meets, over real sockets on loopback. Only the clock is fake. */
import { accept, connect } from 'ringkex/channel';
import { describe, expect, test, vi } from 'vitest';
import { seeded } from '../../support/data.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';
import { heldBytes } from './memory.mjs';
import { gateway, tcpRelay, webSocketToTcp } from './relays.mjs';
import { drain, errorOf, failure, pass, server, statesOf, useFakeTimers } from './support.mjs';

const MiB = 2 ** 20;

/** Starts a server. `pair(transport)` connects through any transport that leads to its `port`. */
async function serve(context, { listen, drop }) {
  let arrived;
  const { port, close } = await listen((socket) => {
    context.onTestFinished(() => void drop(socket));
    arrived(accept(socket, { key: server.privateKey }));
  });
  context.onTestFinished(close);
  const pair = (transport) =>
    Promise.all([
      connect(transport, { serverKey: server.publicKey }),
      new Promise((resolve) => (arrived = resolve)),
    ]);
  return { port, pair };
}

async function echo(channel) {
  for await (const message of channel) await channel.send(message);
}

async function expectEchoes([near, far]) {
  const messages = [40_000, 1, 3 * MiB].map((length) => Buffer.from(seeded('echo').bytes(length)));
  const calls = [echo(far), ...messages.map(near.send), near.close(), near.closed, far.closed];
  const got = await drain(near);
  await Promise.all(calls);
  expect(got.messages.map((each, i) => messages[i].equals(each))).toEqual([true, true, true]);
}

const realTimeout = setTimeout;

/** Waits, in real time, until the condition holds. */
async function until(condition) {
  while (!condition()) await new Promise((resolve) => realTimeout(resolve, 1));
}

describe.for(Object.entries(LOOPBACK))('over %s', ([, kind]) => {
  async function open(context) {
    const { port, pair } = await serve(context, kind);
    return pair(kind.dial(port));
  }

  /** Also gives the `sockets` of a relay between the two. */
  async function openRelayed(context) {
    useFakeTimers(context);
    const { port, pair } = await serve(context, kind);
    let sockets;
    const sides = await pair(kind.dial(await tcpRelay(context, port, (both) => (sockets = both))));
    return { sides, sockets };
  }

  test('a handler that throws after sending 3 of 10 chunks gives ABORTED, after the 3', async (context) => {
    const [near, far] = await open(context);
    async function handle() {
      for await (const request of far) {
        for (let i = 0; i < 10; i++) {
          if (i === 3) throw new Error(`cannot read ${request}`);
          await far.send(new Uint8Array(100_000));
        }
      }
    }
    void [errorOf(handle()), near.send('file'), near.close()];
    const { messages, error } = await drain(near);
    expect([messages.length, error]).toMatchObject([3, { code: 'ABORTED', reason: '' }]);
  });

  test.for([100, 65_536])(
    'a handler that throws after storing 3 of 200 chunks of %i bytes fails the upload',
    async (length, context) => {
      const [near, far] = await open(context);
      async function handle() {
        const stored = [];
        for await (const chunk of far) if (stored.push(chunk) === 3) throw new Error('disk full');
      }
      async function upload() {
        for (let i = 0; i < 200; i++) await near.send(new Uint8Array(length));
        await near.close();
        await near.closed;
      }
      expect(await Promise.all([handle(), upload()].map(errorOf))).toMatchObject([
        { message: 'disk full' },
        { code: 'ABORTED' },
      ]);
    },
  );

  test('a reader of 160 kB a second, who pauses for 9 s after both have closed, loses nothing', async (context) => {
    const {
      sides: [near, far],
    } = await openRelayed(context);
    const count = 30;
    for (let i = 0; i < count; i++) void near.send(Buffer.alloc(160_000, i));
    const closes = Promise.all([near.close(), far.close()]);
    for (let i = 0; i < count; i++) {
      expect(Buffer.alloc(160_000, i).equals(await far.receive())).toBe(true);
      if (i === count - 5) await closes.then(() => pass(9000));
      await pass(1000);
    }
    expect(await far.receive()).toBeUndefined();
    await Promise.all([near.closed, far.closed]);
  });

  test('a link that goes silent fails both sides within the timeout, and frees their memory', async (context) => {
    const { sides, sockets } = await openRelayed(context);
    for (const socket of sockets) socket.unpipe().pause();
    const before = await heldBytes();
    for (const side of sides) for (let i = 0; i < 6; i++) void side.send(new Uint8Array(4 * MiB));
    const reads = sides.map((side) => side.receive());
    await pass(59_000);
    expect([await statesOf(...reads), (await heldBytes()) - before > 30 * MiB]).toEqual([
      ['pending', 'pending'],
      true,
    ]);
    await pass(1010);
    expect(await Promise.all(reads.map(errorOf))).toMatchObject(
      Array(2).fill(failure('CLOSED', /silent/)),
    );
    expect((await heldBytes()) - before).toBeLessThan(2 * MiB);
    // The channels are still in reach here.
    expect(await statesOf(...sides.map((side) => side.closed))).toEqual(['CLOSED', 'CLOSED']);
  });

  test('a proxy that cuts a connection after 60 idle seconds leaves it open', async (context) => {
    const { sides, sockets } = await openRelayed(context);
    const cut = () => sockets.forEach((socket) => socket.destroy());
    const lastData = sockets.map((socket, i) => {
      let timer = setTimeout(cut, 60_000);
      socket.on('data', () => {
        clearTimeout(timer);
        timer = setTimeout(cut, 60_000);
        lastData[i] = Date.now();
      });
      return Date.now();
    });
    for (let round = 0; round < 15; round++) {
      await pass(20_000);
      // Real bytes take real time, during which the fake clock stands still.
      await until(() => lastData.every((at) => Date.now() - at <= 20_000) || sockets[0].destroyed);
    }
    await expectEchoes(sides);
  });

  test('receive with a timeout loses no message', async (context) => {
    const [near, far] = await open(context);
    const timeout = await errorOf(near.receive({ signal: AbortSignal.timeout(1) }));
    void far.send('late');
    expect([timeout.name, await near.receive()]).toEqual(['TimeoutError', 'late']);
  });
});

const { ws, tcp } = LOOPBACK;

test('messages pass a gateway that limits a WebSocket message to 32 KiB', async (context) => {
  const { port, pair } = await serve(context, ws);
  await expectEchoes(await pair(ws.dial(await gateway(context, port, 32_768))));
});

test('a WebSocket may be relayed to TCP', async (context) => {
  const { port, pair } = await serve(context, tcp);
  await expectEchoes(await pair(ws.dial(await webSocketToTcp(context, port))));
});

test.for([
  ['before the handshake', 'HANDSHAKE_FAILED', () => {}],
  ['later', 'CLOSED', (socket) => accept(socket, { key: server.privateKey })],
])(
  'a server that closes with 4401 %s gives %s, with the code and the reason',
  async ([, code, first], context) => {
    const { port, close } = await ws.listen(async (socket) => {
      await first(socket);
      socket.close(4401, 'login expired');
    });
    context.onTestFinished(close);
    const reading = connect(ws.dial(port), { serverKey: server.publicKey }).then((near) =>
      near.receive(),
    );
    expect(await errorOf(reading)).toMatchObject({
      ...failure(code, /with code 4401 and reason "login expired"$/),
      cause: { code: 4401, reason: 'login expired' },
    });
  },
);

test('100,000 sends that are not awaited share their writes to a stream', async (context) => {
  const streams = LOOPBACK['tcp as web streams'];
  const { port, pair } = await serve(context, streams);
  const transport = streams.dial(port);
  const [near, far] = await pair(transport);
  // Node 20's streams take time in proportion to the square of the writes that wait.
  const write = vi.spyOn(transport.socket, 'write');
  for (let i = 0; i < 100_000; i++) void near.send(`${i}`);
  void near.close();
  const { messages } = await drain(far);
  expect([messages.length, messages.every((text, i) => text === `${i}`)]).toEqual([100_000, true]);
  expect(write.mock.calls.length).toBeLessThan(200);
});
