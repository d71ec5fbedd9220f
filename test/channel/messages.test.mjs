/** Sending and receiving. */
import { getEventListeners } from 'node:events';
import { describe, expect, test } from 'vitest';
import { ABORT, BYTES, MORE, PART, TEXT, settingsOf } from '../../support/channel-format.mjs';
import { seeded, toHex } from '../../support/data.mjs';
import { socketPair } from '../../support/sockets.mjs';
import { rawChannel } from './raw-peer.mjs';
import {
  TRANSPORTS,
  drain,
  errorOf,
  failure,
  open,
  settled,
  stateOf,
  statesOf,
} from './support.mjs';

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
    await Promise.all([near.close(), far.close(), near.closed, far.closed]);
  });

  test('concurrent readers are served in order', async () => {
    const [near, far] = await open(pair());
    const reads = [far.receive(), far.receive(), far.receive()];
    await Promise.all([near.send('a'), near.send('b'), near.close()]);
    expect(await Promise.all(reads)).toEqual(['a', 'b', undefined]);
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

test("the peer's maxMessageBytes is 4 MiB at a server, and 16 MiB at a client", async () => {
  const sides = await open(socketPair());
  expect(sides.map((side) => side.peerMaxMessageBytes)).toEqual([2 ** 22, 2 ** 24]);
});

test.for([new Uint8Array(11), 'éééééa'])(
  'sending %o, a byte too long, aborts the channel',
  async (long) => {
    const { channel, heard } = await rawChannel(
      {},
      { settings: settingsOf({ maxMessageBytes: 10 }) },
    );
    // Nobody awaits these, and vitest fails on an unhandled rejection.
    const sends = ['ééééé', long, 'next'].map(channel.send);
    expect(await heard()).toEqual([[TEXT, Buffer.from('ééééé')], [ABORT]]);
    expect(await errorOf(sends[1])).toMatchObject(
      failure('LIMIT_EXCEEDED', /maxMessageBytes, 10, got 11/),
    );
    expect(await statesOf(sends[2], channel.closed)).toEqual(['ABORTED', 'ABORTED']);
  },
);

test('a message is cut into full records, and those of one turn share a write', async () => {
  const { channel, heard, writes } = await rawChannel();
  writes.length = 0;
  for (let i = 0; i < 100; i++) await channel.send('a');
  expect([(await heard()).length, writes]).toEqual([100, [100 * 20]]);
  for (const length of [PART, PART + 1]) void channel.send(new Uint8Array(length));
  expect((await heard()).map(([type, data]) => [type, data.length])).toEqual([
    [BYTES, PART],
    [MORE, PART],
    [BYTES, 1],
  ]);
  expect(Math.max(...writes)).toBe(32_768);
});

describe('receive with a signal', () => {
  test('rejects with its reason, and loses no message', async () => {
    const { channel, record } = await rawChannel();
    const controller = new AbortController();
    const { signal } = controller;
    const reads = [channel.receive({ signal }), channel.receive()];
    record(MORE, 'fir');
    controller.abort('too slow');
    record(TEXT, 'st');
    record(TEXT, 'second');
    expect(await statesOf(reads[0], channel.receive({ signal }))).toEqual(['too slow', 'too slow']);
    expect([await reads[1], await channel.receive({})]).toEqual(['first', 'second']);
  });

  test('keeps a message that came just before the abort', async () => {
    const { channel, record } = await rawChannel();
    const controller = new AbortController();
    const reads = [channel.receive({ signal: controller.signal }), channel.receive()];
    record(TEXT, 'first');
    controller.abort();
    record(TEXT, 'second');
    expect(await Promise.all(reads)).toEqual(['first', 'second']);
  });

  test('leaves no listener on it', async () => {
    const { channel, record, socket } = await rawChannel();
    const { signal } = new AbortController();
    for (let i = 0; i < 2; i++) void channel.receive({ signal });
    record(TEXT, 'a');
    socket.hangUp();
    await settled();
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  test('refuses other options, and takes no message then', async () => {
    const { channel, record } = await rawChannel();
    record(TEXT, 'kept');
    const controller = new AbortController();
    const bad = [{ timeoutMs: 5 }, { signal: controller }, controller.signal, 5];
    expect(await statesOf(...bad.map(channel.receive))).toEqual([
      'INVALID_PARAMETER',
      ...Array(3).fill('INVALID_TYPE'),
    ]);
    expect(await channel.receive()).toBe('kept');
  });
});
