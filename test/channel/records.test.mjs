/** Which records a channel takes, and which are fatal. */
import { describe, expect, test } from 'vitest';
import {
  ABORT,
  BYTES,
  CLOSE,
  CREDIT,
  DONE,
  MORE,
  PING,
  READY,
  REFUSED,
  TEXT,
  settingsOf,
  word,
} from '../../support/channel-format.mjs';
import { withLength } from '../../support/sockets.mjs';
import { rawChannel, rawClient, rawServer } from './raw-peer.mjs';
import { drain, errorOf, failure, settled, stateOf } from './support.mjs';

const closeHere = ({ channel }) => channel.close();
const bytes =
  (chunk) =>
  ({ socket }) =>
    socket.deliver(chunk);

/** The last step of each is the fault. */
const FATAL = [
  ['type 10', /type 10/, [10]],
  ['type 127', /type 127/, [127]],
  ['a second ready', /type 0/, [READY, settingsOf()]],
  ['refused', /type 5/, [REFUSED]],
  ['an empty part', /empty part/, [MORE]],
  ['a close with data', /close record of the wrong length/, [CLOSE, [0]]],
  ['a close inside a message', /close inside a message/, [MORE, [1]], [CLOSE]],
  ['a second close', /second close/, [CLOSE], [CLOSE]],
  ...[MORE, BYTES, TEXT].map((type) => [
    `type ${type} after close`,
    /data after close/,
    [CLOSE],
    [type, 'a'],
  ]),
  ['a short credit', /credit record of the wrong length/, [CREDIT, [0, 0, 0]]],
  ['a long credit', /credit record of the wrong length/, [CREDIT, [0, 0, 0, 0, 0]]],
  ['credit beyond the window', /more credit/, [CREDIT, word(1)]],
  ['credit with its top bit set', /more credit/, [CREDIT, word(2 ** 32 - 1)]],
  ['a ping with data', /ping record of the wrong length/, [PING, [0]]],
  ['a done with data', /done record of the wrong length/, closeHere, [DONE, [0]]],
  ['a done before any close', /answers no close/, [DONE]],
  ['a second done', /answers no close/, closeHere, [DONE], [DONE]],
  [
    'a done while close waits for credit',
    /answers no close/,
    ({ channel }) => void [channel.send(new Uint8Array(2 ** 18)), channel.close()],
    [DONE],
  ],
  ['too long a reason', /reason is too long/, [ABORT, 'a'.repeat(257)]],
  ['a reason that is not UTF-8', /reason is not UTF-8/, [ABORT, [0xff]]],
  ['overlong UTF-8', /text that is not UTF-8/, [TEXT, [0xc0, 0x80]]],
  ['an encoded surrogate', /text that is not UTF-8/, [TEXT, [0xed, 0xa0, 0x80]]],
  ['text that ends inside a character', /text that is not UTF-8/, [MORE, [0xe2]], [TEXT, [0x82]]],
  [
    'a record with no type',
    /too short/,
    ({ socket, noise }) => socket.deliver(withLength(noise.encrypt(Buffer.of()))),
  ],
  ['an empty frame', /frame of 0 bytes/, bytes(Buffer.of(0, 0))],
  ['a bad tag', /does not open/, bytes(withLength(Buffer.alloc(17)))],
  ["a WebSocket's text", /text, where bytes/, bytes('text')],
];

describe.for([rawClient, rawServer])('from a %o', (start) => {
  test.for(FATAL)(
    '%s is fatal on arrival, after what came before it',
    async ([, pattern, ...steps]) => {
      const raw = await rawChannel({}, { start });
      const { channel, socket, record } = raw;
      record(TEXT, 'before');
      for (const step of steps) {
        expect(await stateOf(channel.closed)).toBe('pending');
        await (Array.isArray(step) ? record(...step) : step(raw));
      }
      await settled();
      expect(socket.readyState).toBe(3);
      const error = await errorOf(channel.closed);
      expect(error).toMatchObject(failure('DECRYPTION_FAILED', pattern));
      expect(await drain(channel)).toEqual({ messages: ['before'], error });
    },
  );

  test('types from 6 up may come inside a message, and after close', async () => {
    const { channel, record } = await rawChannel({}, { start });
    const others = [[CREDIT, word(0)], [PING], [128], [255, 'any']];
    await channel.close();
    record(MORE, [0xe2]);
    for (const each of others) record(...each);
    record(DONE);
    record(TEXT, [0x82, 0xac]);
    expect(await channel.receive()).toBe('€');

    const second = await rawChannel({}, { start });
    for (const each of [[CLOSE], ...others]) second.record(...each);
    expect(await stateOf(second.channel.closed)).toBe('pending');
    expect(await drain(second.channel)).toEqual({ messages: [] });
  });
});

test('bad text is fatal for a reader who waits, too', async () => {
  const { channel, record } = await rawChannel();
  const receiving = channel.receive();
  record(TEXT, [0xff]);
  expect(await errorOf(receiving)).toMatchObject(failure('DECRYPTION_FAILED', /UTF-8/));
  expect(await stateOf(channel.send(''))).toBe('DECRYPTION_FAILED');
});

test('what follows a fault in the same chunk is not delivered', async () => {
  const { channel, socket, seal } = await rawChannel();
  socket.deliver(
    Buffer.concat([seal(TEXT, 'before'), seal(10), seal(TEXT, 'after')].map(withLength)),
  );
  expect((await drain(channel)).messages).toEqual(['before']);
});

test('maxMessageBytes is exact, and does not wait for the end of a message', async () => {
  const { channel, record, socket } = await rawChannel({ maxMessageBytes: 1000 });
  for (let i = 0; i < 1000; i++) record(MORE, 'x');
  record(TEXT);
  for (let i = 0; i < 1000; i++) record(MORE, 'x');
  expect(socket.readyState).toBe(1);
  record(MORE, 'x');
  expect(socket.readyState).toBe(3);
  expect(await drain(channel)).toMatchObject({
    messages: ['x'.repeat(1000)],
    error: failure('LIMIT_EXCEEDED', /maxMessageBytes, 1000/),
  });
});

test('each direction is rekeyed every 65,536 records, of whatever type', async () => {
  const { channel, record, heard } = await rawChannel(
    {},
    { settings: settingsOf({ window: 2 ** 25 }) },
  );
  const count = 2 * 65_536 + 1;
  const empty = new Uint8Array();
  for (let i = 0; i < count; i++) {
    record(128);
    void channel.send(empty);
  }
  record(TEXT, 'still here');
  expect([(await heard()).length, await channel.receive()]).toEqual([count, 'still here']);
});
