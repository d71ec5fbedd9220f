/** What each kind of transport needs: its shapes, its failures, and its graceful end. */
import { Duplex } from 'node:stream';
import { accept } from 'ringkex/channel';
import { describe, expect, test, vi } from 'vitest';
import { TEXT } from '../../support/channel-format.mjs';
import {
  MemorySocket,
  duplexPair,
  pipePair,
  socketPair,
  streamPair,
} from '../../support/sockets.mjs';
import { rawChannel } from './raw-peer.mjs';
import {
  client,
  drain,
  errorOf,
  open,
  opening,
  pass,
  server,
  settled,
  stateOf,
  statesOf,
  useFakeTimers,
} from './support.mjs';

async function expectToCarry(ends) {
  const [near, far] = await open(ends);
  const message = Buffer.alloc(200_000, 'ringkex');
  void [near.send(message), near.send('end'), near.close(), far.close()];
  const { messages } = await drain(far);
  expect([message.equals(messages[0]), messages[1]]).toEqual([true, 'end']);
  await Promise.all([near.closed, far.closed]);
}

describe('a WebSocket', () => {
  test('may name its states, as a data channel does', async () => {
    const names = ['connecting', 'open', 'closing', 'closed'];
    const ends = socketPair().map((socket) => ({
      get readyState() {
        return names[socket.readyState];
      },
      send: socket.send,
      close: socket.close,
      addEventListener: (...args) => socket.addEventListener(...args),
    }));
    await expectToCarry(ends);
  });

  test('that is full makes send wait', async (context) => {
    useFakeTimers(context);
    const { channel, socket } = await rawChannel({ idleTimeoutMs: Infinity });
    socket.bufferedAmount = 2 ** 23;
    const sending = channel.send('a');
    await pass(1000);
    expect(await stateOf(sending)).toBe('pending');
    socket.bufferedAmount = 0;
    await pass(64);
    expect([await stateOf(sending), vi.getTimerCount()]).toEqual(['resolved', 0]);
  });

  test('that is closing is sent nothing, and its last messages still arrive', async () => {
    const { channel, record, socket, heard } = await rawChannel();
    socket.readyState = 2;
    const sending = channel.send('dropped');
    expect(await heard()).toEqual([]);
    record(TEXT, 'last');
    socket.hangUp();
    expect([await stateOf(sending), await channel.receive()]).toEqual(['CLOSED', 'last']);
  });

  test('that was paused is resumed, and never paused again', async () => {
    const socket = Object.assign(new MemorySocket(), { pause: vi.fn(), resume: vi.fn() });
    const { record } = await rawChannel({}, { socket });
    for (let i = 0; i < 30; i++) record(TEXT, 'a'.repeat(60_000));
    expect([socket.resume.mock.calls.length, socket.pause.mock.calls.length]).toEqual([1, 0]);
  });

  test('whose send throws is CLOSED, with the cause', async () => {
    const { channel, socket } = await rawChannel();
    socket.send = () => JSON.parse('{');
    void channel.send('');
    expect(await errorOf(channel.closed)).toMatchObject({
      code: 'CLOSED',
      cause: expect.any(SyntaxError),
    });
  });
});

describe('web streams', () => {
  test('may give ArrayBuffers, take the buffers that they are given, and get 32 KiB at most', async () => {
    let longest = 0;
    const transform = (chunk, controller) => {
      longest = Math.max(longest, chunk.length);
      controller.enqueue(structuredClone(chunk, { transfer: [chunk.buffer] }).slice().buffer);
    };
    const pipes = [0, 1].map(() => new TransformStream({ transform }));
    await expectToCarry(
      pipes.map(({ readable }, i) => ({ readable, writable: pipes[1 - i].writable })),
    );
    expect(longest).toBe(32_768);
  });

  test('whose write fails are CLOSED, with the cause', async () => {
    let broken = false;
    const [near] = await open(
      streamPair((frame, from, deliver) => (broken ? JSON.parse('{') : deliver(1 - from, frame))),
    );
    broken = true;
    void near.send('');
    expect(await errorOf(near.receive())).toMatchObject({
      code: 'CLOSED',
      cause: expect.any(SyntaxError),
    });
  });

  test("throw nothing uncaught when junk waits in one of Node's", async (context) => {
    const uncaught = vi.fn();
    process.on('uncaughtException', uncaught);
    context.onTestFinished(() => void process.off('uncaughtException', uncaught));
    const duplex = new Duplex({ read() {}, write: (chunk, encoding, done) => done() });
    const closed = new Promise((resolve) => duplex.on('close', resolve));
    const transport = Duplex.toWeb(duplex);
    for (let i = 0; i < 5; i++) duplex.push(Buffer.alloc(65_536, 255));
    await settled();
    expect(await stateOf(accept(transport, { key: server.privateKey }))).toBe('HANDSHAKE_FAILED');
    await closed;
    await settled();
    expect(uncaught.mock.calls).toEqual([]);
  });
});

describe('a Duplex', () => {
  test("has Nagle's delay turned off, and may have been paused", async () => {
    const ends = duplexPair().map((end) => Object.assign(end.pause(), { setNoDelay: vi.fn() }));
    await expectToCarry(ends);
    await settled();
    for (const end of ends)
      expect([end.setNoDelay.mock.calls, end.destroyed]).toEqual([[[true]], true]);
  });

  test('that fails is CLOSED, with the cause', async () => {
    const ends = duplexPair();
    const [near] = await open(ends);
    const cause = new Error('unplugged');
    ends[0].destroy(cause);
    expect(await errorOf(near.closed)).toMatchObject({ code: 'CLOSED', cause });
  });

  test('that was destroyed before is CLOSED at once', async () => {
    const ends = duplexPair().map((end) => end.destroy());
    await settled();
    expect(await stateOf(accept(ends[0], { key: server.privateKey }))).toBe('CLOSED');
  });
});

/** Pairs whose first end never learns of the second's end. `state` is that of the second. */
const UNANSWERED = {
  'a WebSocket'() {
    const ends = socketPair();
    const state = { ended: false, destroyed: false };
    ends[1].close = () => (state.ended = true);
    ends[1].terminate = () => (state.destroyed = true);
    ends[0].close = () => {};
    return { ends, state };
  },
  'a Duplex'() {
    const ends = duplexPair();
    ends[0].end = ends[0].destroy = () => {};
    return {
      ends,
      state: {
        get ended() {
          return ends[1].writableEnded;
        },
        get destroyed() {
          return ends[1].destroyed;
        },
      },
    };
  },
  'web streams'() {
    const [near, far] = pipePair();
    const [reader, nearWriter, farWriter] = [
      far.readable.getReader(),
      near.writable.getWriter(),
      far.writable.getWriter(),
    ];
    const state = { ended: false, destroyed: false };
    const ends = [
      {
        readable: near.readable,
        writable: new WritableStream({ write: (chunk) => nearWriter.write(chunk) }),
      },
      {
        readable: {
          getReader: () => ({
            read: () => reader.read(),
            cancel: async () => void (state.destroyed = true),
          }),
        },
        writable: new WritableStream({
          write: (chunk) => farWriter.write(chunk),
          close: () => void (state.ended = true),
        }),
      },
    ];
    return { ends, state };
  },
};

describe.for(Object.entries(UNANSWERED))(
  '%s whose peer never ends is destroyed 5 s after',
  ([, pair]) => {
    test.for([
      [
        'the last done',
        async (ends) => (await open(ends)).map((side) => side.close() && side.closed),
        'resolved',
      ],
      [
        'an abort',
        async (ends) => (await open(ends)).map((side, i) => (i && side.abort(), side.closed)),
        'ABORTED',
      ],
      [
        'a refusal',
        (ends) => opening(ends, { key: client.privateKey }, { authorize: () => false }),
        'REFUSED',
      ],
    ])('%s', async ([, end, outcome], context) => {
      useFakeTimers(context);
      const { ends, state } = pair();
      expect(await statesOf(...(await end(ends)))).toEqual([outcome, outcome]);
      await pass(4999);
      expect({ ...state }).toEqual({ ended: true, destroyed: false });
      await pass(3);
      expect([state.destroyed, vi.getTimerCount()]).toEqual([true, 0]);
    });
  },
);

test("a Duplex that is not a socket gets at most 32 KiB at a time, as it may be a WebSocket's", async () => {
  const ends = duplexPair();
  const write = vi.spyOn(ends[0], 'write');
  await expectToCarry(ends);
  expect(Math.max(...write.mock.calls.map(([chunk]) => chunk.length))).toBe(32_768);
});

test('a socket that throws at 16 MiB is never given that much, and an abort still comes last', async (context) => {
  useFakeTimers(context);
  const ends = socketPair();
  const [near, far] = await open(ends);
  const [, socket] = ends;
  const { send } = socket;
  socket.send = (chunk) => {
    if ((socket.bufferedAmount += chunk.length) > 2 ** 24) throw new Error('the queue is full');
    send(chunk);
  };
  const draining = drain(near);
  for (let i = 0; i < 15; i++) void far.send(new Uint8Array(2 ** 20).fill(i));
  socket.bufferedAmount = 2 ** 21;
  far.abort('enough');
  await pass(100);
  expect(await stateOf(draining)).toBe('pending');
  socket.bufferedAmount = 0;
  await pass(100);
  const { messages, error } = await draining;
  expect([messages.map(([first]) => first), error.reason]).toEqual([
    [...Array(15).keys()],
    'enough',
  ]);
});
