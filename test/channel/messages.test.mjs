import { describe, expect, test, vi } from 'vitest';
import { seeded, toHex } from '../../support/data.mjs';
import { MemorySocket, pipePair, socketPair, streamPair } from '../../support/sockets.mjs';
import {
  BYTES,
  CLOSE,
  MORE,
  READY,
  TRANSPORTS,
  REFUSED,
  TEXT,
  drain,
  errorOf,
  open,
  rawChannel,
  settled,
  stateOf,
  useFakeTimers,
} from './support.mjs';

const PART = 65_518;
const shown = (message) => (typeof message === 'string' ? message : { hex: toHex(message) });

describe.for(TRANSPORTS)('over %s', ([, pair]) => {
  test('concurrent sends keep their order, boundaries, types and content', async () => {
    const [near, far] = await open(pair());
    const { bytes } = seeded('messages');
    const messages = [
      ...[0, 1, PART - 1, PART, PART + 1, 2 * PART, 5 * PART + 7].map(bytes),
      ...['', '\ufeffmarked', '\0\ufffd', `a${'😀'.repeat(PART)}`],
    ];
    const expected = messages.map(shown);
    const sends = messages.map(near.send);
    for (const message of messages) message.fill?.(0);
    sends.push(near.close());
    const got = (await drain(far)).messages;
    await Promise.all(sends);
    expect(got.map(shown)).toEqual(expected);
    for (const each of got.slice(0, 7)) expect(each.buffer.byteLength).toBe(each.length);
  });

  test('a side that has closed still receives, and sends no more', async () => {
    const [near, far] = await open(pair());
    await near.close();
    expect(await stateOf(near.send('late'))).toBe('CLOSED');
    expect([await far.receive(), await far.receive()]).toEqual([undefined, undefined]);
    await far.send('answer');
    await far.close();
    expect(await drain(near)).toEqual({ messages: ['answer'] });
    await Promise.all([near.close(), far.close()]);
  });

  test('concurrent readers are served in order', async () => {
    const [near, far] = await open(pair());
    const reads = [far.receive(), far.receive(), far.receive()];
    await Promise.all([near.send('a'), near.send('b'), near.close()]);
    expect(await Promise.all(reads)).toEqual(['a', 'b', undefined]);
  });
});

describe.for([socketPair, streamPair])('the transport of a %o', (pair) => {
  const statesOf = (ends) =>
    stateOf(new Promise(() => {})).then(() => ends.map((end) => end.readyState));

  test.for([[0, 1], [1, 0], 'at once'])('closes once both sides have: %j', async (order) => {
    const ends = pair();
    const sides = await open(ends);
    if (order === 'at once') await Promise.all(sides.map((side) => side.close()));
    else {
      await sides[order[0]].close();
      expect(await statesOf(ends)).toEqual([1, 1]);
      await sides[order[1]].close();
    }
    expect(await statesOf(ends)).toEqual([3, 3]);
    expect(await Promise.all(sides.map(drain))).toEqual([{ messages: [] }, { messages: [] }]);
  });

  test.for(['break', 'throw'])('closes after a %s from one loop ends the other', async (how) => {
    const ends = pair();
    const [near, far] = await open(ends);
    const echoing = (async () => {
      for await (const message of far) await far.send(message);
    })();
    for (const text of ['a', 'b', 'c']) void near.send(text);
    const loop = async () => {
      for await (const message of near) {
        if (how === 'throw') throw message;
        break;
      }
    };
    expect(await errorOf(loop())).toBe(how === 'throw' ? 'a' : undefined);
    await echoing;
    expect([await statesOf(ends), await stateOf(near.receive())]).toEqual([[3, 3], 'CLOSED']);
  });

  test('closes 5 s after a loop is left, if the peer never does', async (context) => {
    useFakeTimers(context);
    const ends = pair();
    const [near, far] = await open(ends);
    const iterator = near[Symbol.asyncIterator]();
    const pending = iterator.next();
    await iterator.return();
    expect([(await pending).done, await statesOf(ends)]).toEqual([true, [1, 1]]);
    vi.advanceTimersByTime(5000);
    expect([(await statesOf(ends))[0], await far.receive()]).toEqual([3, undefined]);
  });
});

test('a bad message rejects, and the channel goes on', async () => {
  const [near, far] = await open(socketPair());
  const sends = [near.send(7), near.send('a', 'b'), near.send('\ud83d'), near.send('a\ude00')];
  expect(await Promise.all(sends.map(stateOf))).toEqual([
    'INVALID_TYPE',
    'INVALID_TYPE',
    'INVALID_PARAMETER',
    'INVALID_PARAMETER',
  ]);
  await near.send(new DataView(Uint8Array.of(1, 2, 3).buffer, 1));
  expect(await far.receive()).toEqual(Uint8Array.of(2, 3));
});

test.for([
  ['an unknown type', [[6]]],
  ['a second ready', [[READY]]],
  ['refused', [[REFUSED]]],
  ['an empty part', [[MORE]]],
  ['a close with data', [[CLOSE, [0]]]],
  ['a close inside a message', [[MORE, [1]], [CLOSE]]],
  ['a record after close', [[CLOSE], [BYTES]]],
  ['text that is not UTF-8', [[TEXT, [0xc0, 0x80]]]],
  ['an encoded surrogate', [[TEXT, [0xed, 0xa0, 0x80]]]],
  [
    'text that ends inside a character',
    [
      [MORE, [0xe2]],
      [TEXT, [0x82]],
    ],
  ],
  ['a record with no type', [({ socket, noise }) => socket.deliver(noise.encrypt(Buffer.of()))]],
  ['a text frame', [({ socket }) => socket.deliver('text')]],
  ['too long a frame', [({ socket }) => socket.deliver(new Uint8Array(65_536))]],
])('%s is fatal, after what came before it', async ([, steps]) => {
  const raw = await rawChannel();
  raw.record(TEXT, 'before');
  for (const step of steps) {
    if (Array.isArray(step)) raw.record(...step);
    else step(raw);
  }
  // The fault itself must end the channel. A later record could do so for a reason of its own.
  await settled();
  expect(raw.socket.readyState).toBe(3);
  raw.record(TEXT, 'after');
  expect(await drain(raw.channel)).toMatchObject({
    messages: ['before'],
    error: { code: 'DECRYPTION_FAILED' },
  });
  expect([raw.socket.readyState, await stateOf(raw.channel.send(''))]).toEqual([
    3,
    'DECRYPTION_FAILED',
  ]);
});

test('maxMessageBytes is exact, and does not wait for the end of a message', async () => {
  const { channel, record, socket } = await rawChannel({ maxMessageBytes: 1000 });
  for (let i = 0; i < 1000; i++) record(MORE, 'x');
  record(TEXT);
  for (let i = 0; i < 1001; i++) record(MORE, 'x');
  expect(socket.readyState).toBe(3);
  expect(await drain(channel)).toMatchObject({
    messages: ['x'.repeat(1000)],
    error: { code: 'LIMIT_EXCEEDED' },
  });
});

test('an end without the close rejects what is pending, and nothing goes unhandled', async () => {
  const { channel, record, socket } = await rawChannel();
  socket.bufferedAmount = 2 ** 20;
  record(MORE, 'half');
  const calls = () => [channel.receive(), channel.send('a'), channel.send('b'), channel.close()];
  const [awaited] = [calls(), calls()];
  socket.hangUp();
  expect(await Promise.all(awaited.map(stateOf))).toEqual(Array(4).fill('CLOSED'));
});

test("an end after the peer's close spoils only what was being sent", async () => {
  const { channel, record, socket } = await rawChannel();
  socket.bufferedAmount = 2 ** 20;
  const pending = [channel.send('a'), channel.close()];
  record(TEXT, 'last');
  record(CLOSE);
  socket.hangUp();
  expect(await Promise.all(pending.map(stateOf))).toEqual(['CLOSED', 'CLOSED']);
  expect(await drain(channel)).toEqual({ messages: ['last'] });
});

test('a closing socket is sent nothing, and its last messages still arrive', async () => {
  const { channel, record, socket, heard } = await rawChannel();
  socket.readyState = 2;
  const sending = channel.send('dropped');
  record(TEXT, 'last');
  socket.hangUp();
  expect([await stateOf(sending), heard, await channel.receive()]).toEqual(['CLOSED', [], 'last']);
});

test('a send that throws, or a stream that fails, is CLOSED with its cause', async () => {
  const { channel, socket } = await rawChannel();
  socket.send = () => JSON.parse('{');
  expect(await errorOf(channel.send(''))).toMatchObject({
    code: 'CLOSED',
    cause: expect.any(SyntaxError),
  });
  let broken = false;
  const [near] = await open(
    streamPair((frame, from, deliver) => (broken ? socket.send() : deliver(1 - from, frame))),
  );
  broken = true;
  expect(await Promise.all([near.send(''), near.receive()].map(stateOf))).toEqual([
    'CLOSED',
    'CLOSED',
  ]);
});

describe('back-pressure', () => {
  test('send waits while a WebSocket is full', async (context) => {
    useFakeTimers(context);
    const { channel, socket } = await rawChannel();
    socket.bufferedAmount = 2 ** 20;
    const first = channel.send('a');
    vi.advanceTimersByTime(1000);
    expect(await stateOf(first)).toBe('pending');
    socket.bufferedAmount = 0;
    vi.advanceTimersByTime(64);
    expect([await stateOf(first), vi.getTimerCount()]).toEqual(['resolved', 0]);
  });

  test('a clean close before the next poll completes the sends', async () => {
    const { channel, socket } = await rawChannel();
    socket.bufferedAmount = 2 ** 20;
    const sending = channel.send('a');
    Object.assign(socket, { bufferedAmount: 0, readyState: 3 }).emit('close', { wasClean: true });
    expect(await stateOf(sending)).toBe('resolved');
  });

  test.for([0, 50_000])('a slow reader holds back a stream of %i-byte messages', async (size) => {
    const [near, far] = await open(pipePair());
    const total = Math.ceil(2 ** 19 / (size + 128));
    let sent = 0;
    const flooding = (async () => {
      for (; sent < total; sent++) await near.send(new Uint8Array(size));
      await near.close();
    })();
    expect(await stateOf(flooding)).toBe('pending');
    expect(sent).toBeLessThan(0.7 * total);
    expect((await drain(far)).messages.length).toBe(total);
  });

  test('a socket that can be paused is, until the reader catches up', async () => {
    const socket = new MemorySocket();
    socket.paused = true;
    Object.assign(socket, {
      pause: () => (socket.paused = true),
      resume: () => (socket.paused = false),
    });
    const { channel, record } = await rawChannel({}, socket);
    const states = [socket.paused];
    for (let i = 0; i < 5; i++) record(BYTES, new Uint8Array(60_000));
    states.push(socket.paused);
    await channel.receive();
    expect([...states, socket.paused]).toEqual([false, true, false]);
  });

  test.for([0, 50_000])(
    'one that cannot be fails past 16 MiB of %i-byte messages',
    async (size) => {
      const { channel, noise, socket } = await rawChannel({ maxMessageBytes: 50_000 });
      const record = new Uint8Array(1 + size).fill(BYTES);
      let count = 1;
      for (; socket.readyState === 1 && count < 2 ** 18; count++) {
        if (count % 65_536 === 0) noise.rekeySend();
        socket.deliver(noise.encrypt(record));
      }
      expect((count * (size + 128)) / 2 ** 24).toBeCloseTo(1, 1);
      expect(await drain(channel)).toMatchObject({
        messages: [],
        error: { code: 'LIMIT_EXCEEDED' },
      });
    },
  );
});
